using System.Text.RegularExpressions;

namespace Halfstep.Tests;

/// <summary>The code of docs/dotnet.md, apart from what the example holds.</summary>
static class ManualTests
{
    public static void EveryBlockOfThePageIsCompiled()
    {
        static string Unindented(string text) => Regex.Replace("\n" + text, "\n +", "\n");
        static string Read(string path) => File.ReadAllText(InCheckout(path));

        string sources = Unindented(
            Read("bindings/dotnet/Tests/ManualTests.cs") +
            Read("bindings/dotnet/FashionMnist/Program.cs"));
        var blocks = Regex.Matches(Read("docs/dotnet.md"), "(?s)```csharp\n(.*?)```");
        True(blocks.Count > 0);
        Items([], blocks.Select(block => block.Groups[1].Value)
            .Where(code => !sources.Contains(Unindented(code))));
    }

    public static void TensorsAndOps()
    {
        Tensor x = Tensor.From([1f, 5, 3, 4, 2, 6], [2, 3]);
        Tensor sums = (2 * x + 1).Sum(dim: 1);
        var (largest, places) = x.Max(1);
        Half[] halves = x.ClampInPlace(max: 4).ToArray<Half>();

        Holds([21, 27, 5, 6, 1, 2], Ops.Cat([sums, largest, places]));
        Items([1, 4, 3, 4, 2, 4], halves.Select(half => (int)half));
    }

    static Tensor Standardize(Tensor x)
    {
        using var scope = new DisposeScope();
        return scope.Escape((x - x.Mean()) / x.Std());
    }

    public static void Escaping() => Holds([-1, 0, 1], Standardize(Floats(2, 4, 6)));

    sealed class Residual : Module
    {
        readonly Module inner;
        readonly Tensor gain;

        public Residual(long features)
        {
            inner = Add("inner", Nn.Linear(features, features));
            gain = AddParameter("gain", Ops.Zeros([features]));
        }

        protected override Tensor ForwardCore(Tensor x) => x + gain * inner.Forward(x).Gelu();
    }

    public static void YourOwnModuleTrainsAndResumes()
    {
        var model = new Residual(2);
        Optimizer optimizer = Optimizer.AdamW(model.Parameters(), 0.1);
        optimizer.BackwardStep(model.Forward(Floats(1, 2)).Sum());
        double[] trained = model.Forward(Floats(1, 2)).ToArray<double>();
        True(trained.Sum() < 3);

        using var checkpoint = new Checkpoint();
        checkpoint.Add("model", model);
        checkpoint.Add("optimizer", optimizer);
        checkpoint.Add("random", Generator.Default);
        checkpoint.Set("epoch", 3);
        checkpoint.Save("run.safetensors");

        using var file = CheckpointFile.Open("run.safetensors");
        checkpoint.Load(file);
        long epoch = file.GetInt64("epoch");

        Equal(3, epoch);
        Holds(trained, model.Forward(Floats(1, 2)));
    }

    public static async Task FineTuning()
    {
        TinyModel.Write("model", "notes.txt");
        CancellationToken token = CancellationToken.None;
        var Console = TextWriter.Null;

        var options = new FinetuneOptions { Lora = 8, MaxSteps = 20, Resume = true };
        var progress = new Progress<FinetuneProgress>(p => Console.WriteLine($"loss {p.Loss}"));
        FinetuneProgress last =
            await Finetuner.RunAsync("model", "notes.txt", "tuned", options, progress, token);

        True(last.Steps == 20 && File.Exists("tuned/adapter_model.safetensors"));
    }
}
