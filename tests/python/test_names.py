"""The package offers what it means to, under PyTorch's names and parameters."""

import importlib
import inspect
import pkgutil
from inspect import Parameter

import record_names
import surface
import torch

import halfstep
from halfstep._listing import public_modules

ADDED_FUNCTIONS = {
    *("_foreach_exp2", "_foreach_exp2_", "_foreach_fill_", "_foreach_square", "_foreach_square_"),
    *("errors", "foreach_calls", "get_default_generator", "load_plugin", "memory"),
    "set_default_generator",
}
# PyTorch has these too, with other arguments than those of torch.nn.functional and the op table.
OTHER_ARGUMENTS = {
    *("batch_norm", "binary_cross_entropy_with_logits", "embedding", "embedding_bag"),
    *("index_put_", "kl_div"),
}
HARMLESS_DIFFERENCES = {
    "halfstep.Tensor.norm": ["p defaults to 2.0, not 'fro'"],
    "halfstep.norm": ["p defaults to 2.0, not 'fro'"],
    "halfstep.distributed.all_reduce": ["op defaults to ReduceOp.SUM, not <RedOpType.SUM: 0>"],
    "halfstep.nn.functional.normalize": ["dim defaults to [1], not 1"],
    # PyTorch has nothing at these positions, or its private _stacklevel.
    "halfstep.nn.functional.batch_norm": ["num_batches_tracked is not at PyTorch's position"],
    "halfstep.nn.functional.log_softmax": ["dtype is not at PyTorch's position"],
    "halfstep.nn.functional.softmax": ["dtype is not at PyTorch's position"],
}


def test_the_docs_list_the_names_offered():
    assert record_names.PAGE.read_text() == record_names.page()


def test_a_module_is_offered_or_has_a_private_name():
    found = [each.name for each in pkgutil.walk_packages(halfstep.__path__, "halfstep.")]
    found = [name for name in found if "-" not in name]  # plug-ins, which no import can name
    offered = {module.__name__ for module in public_modules()}
    assert {name for name in found if "._" not in name} == offered - {"halfstep"}


def test_a_module_shows_only_names_of_its_own():
    for module in public_modules():
        assert {name for name in dir(module) if name[:2] != "__"} == set(module.__all__)
        for name, value in surface.offered(module).items():
            if inspect.isfunction(value) or inspect.isclass(value):
                assert value.__module__.startswith("halfstep"), name


def test_functions_and_methods_are_where_pytorch_has_them():
    """A new op that fails this belongs in halfstep/_places.py."""
    assert {name for name in halfstep.__all__ if not hasattr(torch, name)} == ADDED_FUNCTIONS
    methods = {name for name in dir(halfstep.Tensor) if name[0] != "_"}
    assert methods - set(dir(torch.Tensor)) == set()

    left_out = set(halfstep.ops.__all__) - set(halfstep.__all__)
    assert {name for name in left_out if hasattr(torch, name)} == OTHER_ARGUMENTS
    left_out = {name for name in halfstep.ops.__all__ if not hasattr(halfstep.Tensor, name)}
    assert {name for name in left_out if hasattr(torch.Tensor, name)} == {"index"}
    left_out = set(halfstep.ops.__all__) - set(halfstep.nn.functional.__all__)
    missing = {name for name in left_out if hasattr(torch.nn.functional, name)}
    # PyTorch documents only `return_indices` for these.
    assert {name for name in missing if not name.endswith("_with_indices")} == set()


def pytorch_parameters(path):
    """None unless PyTorch has the name, and tells its parameters."""
    try:
        found = pkgutil.resolve_name(path.replace("halfstep", "torch", 1))
        parameters = list(inspect.signature(found).parameters.values())
    except (AttributeError, ImportError, TypeError, ValueError):
        return None
    if any(each.kind is each.VAR_POSITIONAL for each in parameters[:2]):
        return None
    return [each for each in parameters if each.name != "self"]


def differences(ours, theirs):
    by_name = {each.name: each for each in theirs}
    for position, mine in enumerate(ours):
        twin = by_name.get(mine.name)
        if mine.kind is Parameter.POSITIONAL_OR_KEYWORD:
            twin = theirs[position] if position < len(theirs) else None
            if twin is None or (twin.name != mine.name and twin.kind in surface.NAMED):
                yield f"{mine.name} is not at PyTorch's position"
                continue
        if twin and mine.default not in (mine.empty, "..."):
            default = repr(twin.default).replace("torch.", "halfstep.")
            if mine.default.removesuffix(".0") != default.removesuffix(".0"):
                yield f"{mine.name} defaults to {mine.default}, not {default}"


def test_parameters_have_pytorchs_names_order_and_defaults():
    importlib.import_module("torch.utils.checkpoint")
    compared, found = 0, {}
    for line in surface.python_lines():
        path, _, parameters = line.partition("(")
        is_op = path.startswith("halfstep.ops.")
        if parameters and not is_op and (theirs := pytorch_parameters(path)) is not None:
            compared += 1
            if faults := list(differences(surface.parse(parameters), theirs)):
                found[path] = faults
    assert compared > 300
    assert found == HARMLESS_DIFFERENCES
