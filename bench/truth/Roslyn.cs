// Prints who calls what in the C# files under a folder, as one compilation. Constructors and operators are left out.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = args[0];
var trees = Directory.GetFiles(root, "*.cs", SearchOption.AllDirectories).Order()
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: Path.GetRelativePath(root, path))).ToList();
var libraries = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll")
    .Select(path => MetadataReference.CreateFromFile(path));
var compilation = CSharpCompilation.Create("corpus", trees, libraries, new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

var methods = new List<(IMethodSymbol Symbol, SyntaxToken Name)>();
var calls = new List<(ISymbol Callee, string File, int Line)>();
var unbound = new SortedSet<string>();
foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (node is MethodDeclarationSyntax method) methods.Add((model.GetDeclaredSymbol(method), method.Identifier));
        if (node is not InvocationExpressionSyntax call) continue;
        var name = call.Expression.DescendantNodesAndSelf(inner => inner is not GenericNameSyntax).OfType<SimpleNameSyntax>().LastOrDefault();
        if (model.GetSymbolInfo(call).Symbol is IMethodSymbol callee)
            calls.Add(((callee.ReducedFrom ?? callee).OriginalDefinition, tree.FilePath, LineOf(call.ArgumentList.OpenParenToken)));
        else unbound.Add($"{tree.FilePath}:{name?.Identifier.Text}");
    }
    // Code that `#if` leaves out is not bound either.
    foreach (var trivia in tree.GetRoot().DescendantTrivia().Where(one => one.IsKind(SyntaxKind.DisabledTextTrivia)))
        foreach (var token in SyntaxFactory.ParseTokens(trivia.ToString())) unbound.Add($"{tree.FilePath}:{token.Text}");
}

var callsTo = calls.ToLookup(call => call.Callee, SymbolEqualityComparer.Default);
var declarations = methods.Select(method => new
{
    name = method.Name.ValueText,
    kind = "method",
    file = method.Name.SyntaxTree.FilePath,
    lines = new[] { LineOf(method.Name) },
    endLine = LineOf(method.Name.Parent.GetLastToken()),
    callers = callsTo[method.Symbol].Select(call => new { file = call.File, line = call.Line }),
    dispatch = Above(method.Symbol).SelectMany(one => callsTo[one.OriginalDefinition]).Select(call => call.File).Distinct(),
});
Console.WriteLine(JsonSerializer.Serialize(new { declarations, unbound }));

static int LineOf(SyntaxToken token) => token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;

// What a method overrides or implements.
static IEnumerable<ISymbol> Above(IMethodSymbol method)
{
    for (var one = method.OverriddenMethod; one != null; one = one.OverriddenMethod) yield return one;
    foreach (var member in method.ContainingType.AllInterfaces.SelectMany(type => type.GetMembers()))
        if (SymbolEqualityComparer.Default.Equals(method.ContainingType.FindImplementationForInterfaceMember(member), method))
            yield return member;
}
