"""Turn msgspec's complaints into refusals that say, in either language, what the field takes."""

import json
import re
from functools import reduce

import msgspec
from msgspec import inspect as types

from svm_playground.app.language import translate
from svm_playground.solver.errors import InvalidInput

Location = tuple[str | int, ...]

FIELD_COMPLAINT = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
WITH_PATH = re.compile(r"(.*) - at `\$([\w.\[\]]{1,200})`", re.DOTALL | re.ASCII)


def explain(error: msgspec.ValidationError, request_type: type) -> InvalidInput:
    request = types.type_info(request_type)
    complaint = str(error)
    loc: Location = ()
    if located := WITH_PATH.fullmatch(complaint):
        path = tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", located[2]))
        # What looks like a path may be the end of an unknown field's name.
        if _choices_at(request, path):
            complaint, loc = located[1], path
    choices = _choices_at(request, loc)

    if about_field := FIELD_COMPLAINT.fullmatch(complaint):
        kind, name = about_field.groups()
        loc = (*loc, name)
        if kind == "missing required":
            return InvalidInput("The field {name} is missing.", loc=loc, name=_place(loc))
        known = "".join(_field_names(choice) for choice in choices if isinstance(choice, types.StructType))
        return InvalidInput(
            'There is no field "{name}". The fields are {known}.', loc=loc, name=name, known=known
        )
    return InvalidInput("{place} must be {expected}.", loc=loc, place=_place(loc), expected=_either(choices))


def _place(loc: Location) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in loc).lstrip(".")
    match loc:
        case ():
            return translate("The request")
        case (str(), int(row), int(column)):
            return translate("{path} (row {row}, column {column})", path=path, row=row, column=column)
    return path


def alternatives(node: types.Type) -> list[types.Type]:
    if isinstance(node, types.Metadata):
        return alternatives(node.type)
    if isinstance(node, types.UnionType):
        return [choice for member in node.types for choice in alternatives(member)]
    return [] if isinstance(node, types.NoneType) else [node]


def _choices_at(node: types.Type, loc: Location) -> list[types.Type]:
    """The types that a value may have at this place in the request."""
    if not loc:
        return alternatives(node)
    step, rest = loc[0], loc[1:]
    for choice in alternatives(node):
        if isinstance(choice, types.StructType) and isinstance(step, str):
            for field in choice.fields:
                if field.encode_name == step:
                    return _choices_at(field.type, rest)
        if isinstance(choice, types.TupleType) and step in range(len(choice.item_types)):
            return _choices_at(choice.item_types[int(step)], rest)
        if isinstance(choice, types.CollectionType):
            return _choices_at(choice.item_type, rest)
    return []


def _field_names(node: types.StructType) -> str:
    return ", ".join(field.encode_name for field in node.fields)


def _either(choices: list[types.Type]) -> str:
    takes_any_number = any(isinstance(choice, types.FloatType) for choice in choices)
    phrases = [
        phrase
        for choice in choices
        if not (takes_any_number and isinstance(choice, types.IntType))
        for phrase in _phrases(choice)
    ]
    return reduce(lambda one, other: translate("{one} or {other}", one=one, other=other), phrases)


def _phrases(node: types.Type) -> list[str]:
    match node:
        case types.LiteralType():
            return [json.dumps(value) for value in node.values]
        case types.BoolType():
            return ["true", "false"]
        case types.IntType() | types.FloatType():
            return [_number(node)]
        case types.StrType(max_length=int(most)):
            return [translate("text of at most {most} characters", most=most)]
        case types.StrType():
            return [translate("text")]
        case types.TupleType():
            return [translate("a list of {count} values", count=len(node.item_types))]
        case types.CollectionType(max_length=int(most)):
            least = node.min_length or 0
            return [translate("a list of {least} to {most} values", least=least, most=most)]
        case types.CollectionType(min_length=int(least)):
            return [translate("a list of at least {least} values", least=least)]
        case types.CollectionType():
            return [translate("a list")]
        case types.StructType():
            return [translate("an object with the fields {names}", names=_field_names(node))]
        case types.CustomType():
            return [translate("a file")]
    return [translate("an object")]


def _number(node: types.IntType | types.FloatType) -> str:
    whole = isinstance(node, types.IntType) or node.multiple_of == 1
    noun = translate("a whole number") if whole else translate("a finite number")
    bounds = {"≥": node.ge, ">": node.gt, "≤": node.le, "<": node.lt}
    conditions = [f"{sign} {bound:.12g}" for sign, bound in bounds.items() if bound is not None]
    if not conditions:
        return noun
    condition = reduce(lambda one, other: translate("{one} and {other}", one=one, other=other), conditions)
    return translate("{number} that is {condition}", number=noun, condition=condition)
