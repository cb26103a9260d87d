import pytest


def test_each_shape_is_separable_by_the_kernel_that_it_is_meant_for(logic):
    def separable(preset):
        return logic.preset(preset).result()["params"]["C"] == "inf"

    shapes = ["separable", "outlier", "overlapping", "unequal", "xor", "rings", "moons", "spiral"]
    assert [shape for shape in shapes if separable(shape)] == ["separable", "outlier"]
    logic.kernel("poly")
    assert separable("xor")
    assert separable("rings")
    logic.kernel("rbf")
    assert separable("moons")
    assert separable("spiral")


def test_undoing_a_preset_brings_back_the_points_and_the_view(logic):
    before = logic.state()
    assert logic.preset("example-7-1").call("core/state.js", "undo").state() == before


# The request for each two-class preset, and for each pair of classes in the others, up to the limit.
PRESETS = """
const { presets } = await load("core/registry.js");
const { derive } = await load("core/points.js");
const { bodyOf } = await load("core/request.js");
const { settings } = await load("core/state.js");
const { dataFields } = await load("editing/data.js");
const recipe = (await load("presets/loaded.js")).loaded.value;
const { valueAt } = await load("core/sparse.js");
const dense = (row) => Array.from({ length: row.length }, (_, k) => valueAt(row, k));
const bodies = {};
for (const preset of presets.value.filter(({ task = "classify" }) => task === "classify")) {
  const data = dataFields(await preset.make(recipe));
  for (let positive = 1; positive < Math.min(3, data.classes.length); positive++) {
    const focus = { positive, negative: positive - 1 };
    const body = bodyOf(derive({ ...data, focus }), settings.value);
    if (body.X.length > 1000) continue;
    bodies[`${preset.id} ${positive}`] = { ...body, X: body.X.map(dense) };
  }
}
return bodies;
"""


@pytest.mark.slow
def test_the_default_rate_comes_near_the_optimum_on_every_preset(logic, live_client):
    bodies = logic.script(PRESETS)
    assert {"spiral 1", "penguins 2", "example-7-1 1"} <= bodies.keys()
    for name, body in bodies.items():
        # One point is a poorer guide among many features.
        alone = 0.02 if len(body["X"][0]) == 2 else 0.1
        # At a large C the penalty is weak, and turns w only slowly where the classes are far apart.
        for C, batch, excess in ((1, "all", 0.02), (1, "one", alone), (10, "all", 0.15)):
            run = live_client.post("/descent", json=body | {"C": C, "batch": batch}).json()
            assert run["final_loss"] < (1 + excess) * run["optimum"], (name, C, batch)
