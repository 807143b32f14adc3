namespace Halfstep.Tests;

static class FileTests
{
    public static void IdxAndNpyFilesAreRead()
    {
        File.WriteAllBytes("good.idx", [0, 0, 8, 1, 0, 0, 0, 2, 7, 9]);
        File.WriteAllBytes("short.idx", [0, 0, 8, 1, 0, 0, 0, 2, 7]);
        byte[] header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2,), }\n"u8.ToArray();
        File.WriteAllBytes(
            "a.npy", [0x93, .. "NUMPY"u8, 1, 0, (byte)header.Length, 0, .. header, 3, 4]);
        Holds([7, 9], TensorFile.ReadIdx("good.idx"));
        Holds([3, 4], TensorFile.ReadNpy("a.npy"));
        Fails(Status.Corrupt, "short.idx", () => TensorFile.ReadIdx("short.idx"));
    }

    public static void SafetensorsKeepNamesTypesAndMetadata()
    {
        const string Path = "größe.safetensors";
        TensorFile.WriteSafetensors(
            Path, [new("a", Floats(1, 2).To(DType.BF16)), new("β", Floats(3))],
            [new("note", "😀")], checksums: true);
        IReadOnlyDictionary<string, Tensor> tensors = TensorFile.ReadSafetensors(Path);
        Equal((2, "bf16[2]"), (tensors.Count, tensors["a"].ToString()));
        Holds([3], tensors["β"]);
        Equal("😀", TensorFile.ReadSafetensorsMetadata(Path)["note"]);

        byte[] bytes = File.ReadAllBytes(Path);
        Throws<ArgumentException>(() => TensorFile.WriteSafetensors(Path, [new("a\0", Floats(1))]));
        Items(bytes, File.ReadAllBytes(Path));
        bytes[^1] ^= 1;
        File.WriteAllBytes(Path, bytes);
        Fails(Status.Corrupt, "checksum", () => TensorFile.ReadSafetensors(Path));
        Fails(Status.NotFound, "absent", () => TensorFile.ReadSafetensors("absent"));
    }

    public static void AResumedRunHasTheBitsOfOneThatNeverStopped()
    {
        static double[] Run(ulong seed, int steps, Action<Checkpoint> midway)
        {
            Generator.Default.Seed(seed);
            Module model = Nn.Sequential(Nn.Linear(4, 4), Nn.Dropout());
            Optimizer optimizer = Optimizer.AdamW(model.Parameters(), 0.1)
                .WithScaler(new GradScaler(256, growthInterval: 2));
            var checkpoint = new Checkpoint();
            checkpoint.Add("model", model);
            checkpoint.Add("optimizer", optimizer);
            checkpoint.Add("random", Generator.Default);
            for (int left = steps; left > 0; left--)
            {
                if (left == 3)
                {
                    midway(checkpoint);
                }
                using var region = Autocast.Begin(DType.F16);
                optimizer.BackwardStep(model.Forward(Ops.Randn([8, 4])).Square().Mean());
            }
            return model.Parameter("0.weight").ToArray<double>();
        }
        double[] whole = Run(1, 6, checkpoint => checkpoint.Save("run"));
        Items(whole, Run(2, 3, checkpoint => checkpoint.Load(CheckpointFile.Open("run"))));
    }

    public static void ACheckpointKeepsValuesAndRefusesMisfits()
    {
        var checkpoint = new Checkpoint();
        checkpoint.Set("step", long.MaxValue);
        checkpoint.Set("best", 0.1);
        checkpoint.Set("done", true);
        checkpoint.Set("note", "größe");
        checkpoint.Save("run");
        CheckpointFile file = CheckpointFile.Open("run");
        Equal(
            (long.MaxValue, 0.1, true, "größe"),
            (file.GetInt64("step"), file.GetDouble("best"), file.GetBoolean("done"),
                file.GetString("note")));
        Equal("value", file.Contents()["step"]);
        Fails(Status.Type, "step", () => file.GetString("step"));
        Fails(Status.NotFound, "other", () => file.GetInt64("other"));
        Fails(Status.Type, "", () => checkpoint.Add("file", file));
        checkpoint.Add("average", Floats(1));
        Fails(Status.NotFound, "average", () => checkpoint.Load(file));
    }
}
