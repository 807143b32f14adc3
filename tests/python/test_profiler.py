"""halfstep.profiler."""

import asyncio
import json

import pytest

import halfstep
from halfstep.profiler import ProfilerActivity, observe, profile, record_function


def step():
    model = halfstep.nn.Sequential(halfstep.nn.Linear(4, 8), halfstep.nn.Linear(8, 2))
    x = halfstep.ones(3, 4)
    with (
        profile(activities=[ProfilerActivity.CPU], record_shapes=True) as measured,
        record_function("step"),
    ):
        model(x).sum().backward()
    x.exp()
    return measured


def test_averages_count_the_calls_of_the_block():
    measured = step()
    averages = measured.key_averages()
    by_key = {(each.key, each.phase): each for each in averages}
    assert by_key["linear", "forward"].count == 2
    assert by_key["linear", "forward"].bytes_written == 3 * (8 + 2) * 4
    assert by_key["mm", "backward"].count == 3
    assert ("exp", "forward") not in by_key
    assert by_key["step", "forward"].is_user_annotation
    assert averages.self_cpu_time_total == pytest.approx(by_key["step", "forward"].cpu_time_total)
    by_module = measured.key_averages(group_by_module=True)
    assert {each.module for each in by_module if each.key == "linear"} == {"0", "1"}


def test_the_table_takes_pytorchs_keys():
    averages = step().key_averages()
    lines = averages.table(sort_by="cpu_time_total", row_limit=1).splitlines()
    assert [line.split()[0] for line in lines] == ["op", "[step]", "rows", "self"]
    with pytest.raises(RuntimeError, match="sort_by"):
        averages.table(sort_by="speed")


def events_of(measured, path):
    measured.export_chrome_trace(path)
    return [each for each in json.loads(path.read_text())["traceEvents"] if each["ph"] != "M"]


def test_every_event_of_the_trace_lies_within_the_step(tmp_path):
    *inner, whole = events_of(step(), tmp_path / "trace.json")
    assert whole["name"] == "step"
    for event in inner:
        assert (
            whole["ts"] <= event["ts"] <= event["ts"] + event["dur"] <= whole["ts"] + whole["dur"]
        )
    first = next(each["args"] for each in inner if each["name"] == "linear")
    assert (first["module"], first["results"]) == ("0", ["f32[3, 8]"])
    with pytest.raises(RuntimeError, match="No such file"):
        step().export_chrome_trace(tmp_path / "missing" / "trace.json")


def test_spans_of_tasks_may_overlap(tmp_path):
    async def work(name):
        with record_function(name):
            await asyncio.sleep(0)

    async def both():
        await asyncio.gather(work("a"), work("b"))

    with profile() as measured:
        asyncio.run(both())
    kinds = [(each["name"], each["ph"]) for each in events_of(measured, tmp_path / "trace.json")]
    assert kinds == [("a", "b"), ("a", "e"), ("b", "X")]


def test_record_function_decorates_and_ends_on_an_exception():
    @record_function("countdown")
    def countdown(n):
        return countdown(n - 1) if n else 1 / n

    measured = profile(event_limit=1)
    measured.start()
    with pytest.raises(ZeroDivisionError):
        countdown(2)
    measured.stop()
    assert [(each.key, each.count) for each in measured.key_averages()] == [("countdown", 3)]
    assert measured.dropped == 2
    with pytest.raises(RuntimeError, match="not running"):
        measured.stop()


def test_an_observer_sees_arguments_and_results_but_not_its_own_ops():
    x = halfstep.ones(2, requires_grad=True)
    before, after = [], []

    def note(call):
        after.append((call, [each.sum().item() for each in call.results]))

    with observe(before.append, note):
        y = halfstep.add(x, x, alpha=2)
    y.exp()
    [first], [(last, sums)] = before, after
    assert (first.op, first.args[2], first.results, first.compute) == ("add.Tensor", 2, (), None)
    assert first.args[0].data_ptr() == x.data_ptr()
    assert (last.phase, last.compute, last.error, sums) == ("forward", halfstep.float32, None, [6])


def test_an_observer_is_shown_lists_types_devices_and_generators():
    calls = []
    with observe(after=calls.append):
        x = halfstep.randn(4, 2, dtype=halfstep.float64, device="cpu", requires_grad=True)
        halfstep.cat(x.split(2)).sum().backward()
    by_op = {each.op: each for each in calls if each.depth == 0 and each.phase == "forward"}
    size, generator, dtype, device = by_op["randn"].args
    assert (size, dtype, device) == ([4, 2], halfstep.float64, halfstep.device("cpu"))
    assert isinstance(generator, halfstep.Generator)
    assert [each.shape for each in by_op["split.Tensor"].results[0]] == [(2, 2), (2, 2)]
    assert "sum" in {each.forward_op for each in calls}


def test_an_exception_of_an_observer_comes_out_and_its_after_still_runs():
    x = halfstep.zeros(2)
    errors = []
    with observe(lambda _: 1 / 0, lambda call: errors.append(call.error)):  # noqa: SIM117
        with pytest.raises(ZeroDivisionError):
            x.add_(1)
    assert x.tolist() == [0, 0]
    assert errors == ["Python raised an exception"]


def test_an_ops_own_error_comes_before_that_of_an_observer():
    x = halfstep.zeros(2)
    with observe(after=lambda _: 1 / 0), pytest.raises(RuntimeError, match="mm"):
        halfstep.mm(x, x)
