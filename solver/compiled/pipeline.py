"""numba's compiler, with two savings: one in the code that it makes, and one in the time that it takes."""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, misc, no-untyped-call, override, untyped-decorator"

from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler, compiler_machinery, lowering, typed_passes

from svm_playground.solver.compiled.references import uncounted


class _Borrowing(lowering.Lower):
    """A function that returns no array need not count references to its arguments: its caller has them."""

    def extract_function_arguments(self) -> Any:
        given, context = super().extract_function_arguments(), self.context
        if not context.data_model_manager[self.fndesc.restype].contains_nrt_meminfo():
            kinds = zip(self.fndesc.argtypes, given, strict=True)
            self.fnargs = [uncounted(context, self.builder, kind, value) for kind, value in kinds]
        return self.fnargs


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _LoweringPass(typed_passes.NativeLowering):
    _name, lowering_class = "svm_playground_lowering", _Borrowing


class Compiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [
            (_LoweringPass if step is typed_passes.NativeLowering else step, title)
            for step, title in manager.passes
        ]
        manager.finalize()
        return [manager]


class InnerCompiler(Compiler):
    """For a function that only compiled code calls.

    numba optimises a copy of it in each caller, and makes that into machine code. To do the same for the
    function by itself would nearly double the time of the first start.
    """

    def define_pipelines(self) -> list[Any]:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


class _ForLinking(codegen.JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda _name, _environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
