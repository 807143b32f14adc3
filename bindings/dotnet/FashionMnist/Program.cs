// Trains a classifier on Fashion-MNIST in f16. Usage: FashionMnist [STEPS [DATA_FOLDER]]
using Halfstep;

const int Batch = 128;
const double LeastAccuracy = 0.8; // 200 steps reach it

long steps = 1400;
if (args.Length > 2 || (args.Length > 0 && !long.TryParse(args[0], out steps)))
{
    Console.Error.WriteLine("usage: FashionMnist [STEPS [DATA_FOLDER]]");
    return 2;
}
string folder = args.Length > 1 ? args[1] : "/usr/share/datasets/fashion-mnist";

double accuracy;
try
{
    using var run = new DisposeScope();
    accuracy = Test(Train());
}
catch (HalfstepException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
Console.WriteLine($"test accuracy {100 * accuracy:F2}%, {Runtime.LiveTensors} live tensors");
return accuracy >= LeastAccuracy && Runtime.LiveTensors == 0 ? 0 : 1;

Tensor Load(string name) => TensorFile.ReadIdx(Path.Combine(folder, $"{name}-ubyte.gz"));

Module Train()
{
    Tensor images = Load("train-images-idx3"), labels = Load("train-labels-idx1");
    Tensor[] batches = Ops.Randperm(labels.Count).Split(Batch);

    Module model = Nn.Sequential(Nn.Flatten(), Nn.Linear(784, 256), Nn.Relu(), Nn.Linear(256, 10));
    Optimizer optimizer = Optimizer.AdamW(model.Parameters(), 3e-3).WithScaler(new GradScaler());
    optimizer.SetCosineSchedule(steps);

    for (long step = 0; step < steps; step++)
    {
        using var iteration = new DisposeScope();
        Tensor picks = batches[step % batches.Length];
        Tensor loss;
        using (Autocast.Begin(DType.F16))
        {
            Tensor logits = model.Forward(images.IndexSelect(0, picks) / 255);
            loss = Ops.CrossEntropy(logits, labels.IndexSelect(0, picks));
        }
        optimizer.BackwardStep(loss); // scale, backward, update or skip, rescale
        if (step % 200 == 0)
        {
            Console.WriteLine($"step {step,4}  loss {loss.Item<float>():F3}");
        }
    }
    return model;
}

double Test(Module model)
{
    using var noGrad = Autograd.NoGrad();
    Tensor guesses = model.Forward(Load("t10k-images-idx3") / 255).Argmax(dim: 1);
    return guesses.Eq(Load("t10k-labels-idx1")).To(DType.F64).Mean().Item<double>();
}
