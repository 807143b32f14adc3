using System.Reflection;
using System.Runtime.CompilerServices;

namespace Halfstep.Tests;

static class Check
{
    /// <summary>The tests run from build/dotnet/bin/Tests/CONFIGURATION.</summary>
    public static string InCheckout(string path) =>
        Path.GetFullPath(Path.Combine(AppContext.BaseDirectory, "../../../../..", path));

    public static void True(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new Exception($"Not so: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        True(Equals(expected, actual), $"{actual} is {expected}");

    public static void Items<T>(IEnumerable<T> expected, IEnumerable<T> actual) => True(
        expected.SequenceEqual(actual),
        $"[{string.Join(", ", actual)}] is [{string.Join(", ", expected)}]");

    public static void Holds(double[] expected, Tensor? actual) =>
        Items(expected, actual!.ToArray<double>());

    /// <summary>Within a few roundings of an f32 near 1.</summary>
    public static void Near(double expected, double actual) =>
        True(Math.Abs(expected - actual) <= 1e-6, $"{actual} is near {expected}");

    public static T Throws<T>(Action action, string part = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            True(error.Message.Contains(part), $"\"{error.Message}\" says \"{part}\"");
            return error;
        }
        throw new Exception($"No {typeof(T).Name} was thrown.");
    }

    public static void Fails(Status status, string part, Action action) =>
        Equal(status, Throws<HalfstepException>(action, part).Status);

    public static Tensor Floats(params float[] values) => Tensor.From<float>(values);

    public static Tensor Leaf(params float[] values)
    {
        Tensor leaf = Floats(values);
        leaf.RequiresGrad = true;
        return leaf;
    }

    public static object? Invoke(MethodInfo method, object?[] arguments) =>
        method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    /// <summary>Runs work on a thread that has made no call yet, with the task's modes.</summary>
    public static Task<T> OnNewThread<T>(Func<T> work) =>
        Task.Factory.StartNew(work, TaskCreationOptions.LongRunning);

    public static void Collect()
    {
        // A finalizer may let go of what only the next round can find.
        for (int round = 0; round < 3; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    /// <summary>Runs work in no scope and no region, and leaves nothing of it on a stack.</summary>
    public static void Unscoped(Action work)
    {
        using (ExecutionContext.SuppressFlow())
        {
            var thread = new Thread(() => work());
            thread.Start();
            thread.Join();
        }
    }
}

/// <summary>A module whose forward a test gives.</summary>
sealed class Lambda(Func<Tensor, Tensor> forward) : Module
{
    protected override Tensor ForwardCore(Tensor input) => forward(input);
}

/// <summary>Awaiting it moves the task to a thread that has made no call yet.</summary>
readonly struct NewThread : INotifyCompletion
{
    public bool IsCompleted => false;

    public NewThread GetAwaiter() => this;

    public void OnCompleted(Action continuation) => new Thread(() => continuation()).UnsafeStart();

    public void GetResult()
    {
    }
}
