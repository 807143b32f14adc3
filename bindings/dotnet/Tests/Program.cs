// Runs each public method of the classes named *Tests. Usage: Halfstep.Tests [PART_OF_A_NAME...]
using System.Reflection;
using Halfstep;

MethodInfo[] tests =
[
    .. from type in Assembly.GetExecutingAssembly().GetTypes()
       where type.Name.EndsWith("Tests")
       from test in type.GetMethods(BindingFlags.Public | BindingFlags.Static)
       where args.Length == 0 || args.Any($"{type.Name}.{test.Name}".Contains)
       select test,
];

int failures = 0;
string scratch = Directory.CreateTempSubdirectory("halfstep-tests-").FullName;
foreach (MethodInfo test in tests)
{
    string name = $"{test.DeclaringType!.Name}.{test.Name}";
    Environment.CurrentDirectory = Directory.CreateDirectory(Path.Combine(scratch, name)).FullName;
    try
    {
        await Task.Run(() => Run(test));
    }
    catch (Exception error)
    {
        failures++;
        Console.WriteLine($"FAILED {name}: {error}");
    }
}
Directory.Delete(scratch, recursive: true);
Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;

// Every test also shows that its scope frees all that it made.
static async Task Run(MethodInfo test)
{
    Generator.Default.Seed(0);
    long before = Runtime.LiveTensors;
    using (new DisposeScope())
    {
        await (Invoke(test, []) as Task ?? Task.CompletedTask);
    }
    Equal(before, Runtime.LiveTensors);
}
