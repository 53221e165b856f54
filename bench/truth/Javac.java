// Who calls what in a folder of Java sources, by javac. Prints a `Truth` (see score.ts).   java Javac.java <folder>
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Javac extends TreePathScanner<Void, Void> {
  record Place(String file, long line) {}

  record Declared(Place name, long endLine) {}

  final Path root;
  final JavacTask task;
  final Trees trees;
  final Map<ExecutableElement, Declared> declared = new LinkedHashMap<>();
  final Map<ExecutableElement, List<Place>> calls = new HashMap<>();
  /** Method references, which a graph may count as calls or not. */
  final Map<ExecutableElement, List<Place>> references = new HashMap<>();
  final Set<String> unbound = new TreeSet<>();
  CompilationUnitTree unit;
  String text;

  Javac(Path root, JavacTask task) {
    this.root = root;
    this.task = task;
    trees = Trees.instance(task);
  }

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<Path> sources;
    try (Stream<Path> all = Files.walk(root)) {
      sources = all.filter(path -> path.toString().matches(".*(?<!-info)\\.java")).sorted().toList();
    }
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromPaths(sources);
    // A missing dependency is an error, which must not stop the rest from being bound.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    var checker = new Javac(root, task);
    for (CompilationUnitTree unit : units) {
      checker.unit = unit;
      checker.text = unit.getSourceFile().getCharContent(true).toString();
      checker.scan(unit, null);
    }
    System.out.println(checker.truth());
  }

  @Override
  public Void visitMethod(MethodTree method, Void nothing) {
    long afterResult = method.getReturnType() == null ? -1 : endOf(method.getReturnType());
    var name = Pattern.compile(Pattern.quote(method.getName().toString()) + "\\s*\\(").matcher(text);
    if (afterResult >= 0
        && name.find((int) afterResult)
        && trees.getElement(getCurrentPath()) instanceof ExecutableElement element) {
      declared.put(element, new Declared(placeAt(name.start()), placeAt(endOf(method)).line));
    }
    return super.visitMethod(method, nothing);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
    ExpressionTree callee = call.getMethodSelect();
    Object name = callee instanceof MemberSelectTree member ? member.getIdentifier() : callee;
    note(calls, new TreePath(getCurrentPath(), callee), name);
    return super.visitMethodInvocation(call, nothing);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void nothing) {
    note(references, getCurrentPath(), reference.getName());
    return super.visitMemberReference(reference, nothing);
  }

  void note(Map<ExecutableElement, List<Place>> uses, TreePath path, Object name) {
    long end = endOf(path.getLeaf());
    // What the compiler adds, such as a call of `super()`, has no position.
    if (end < 0) return;
    Place place = placeAt(end);
    if (trees.getElement(path) instanceof ExecutableElement method)
      uses.computeIfAbsent(method, key -> new ArrayList<>()).add(place);
    else unbound.add(place.file + ":" + name);
  }

  long endOf(Tree tree) {
    return trees.getSourcePositions().getEndPosition(unit, tree);
  }

  Place placeAt(long offset) {
    String file = root.relativize(Path.of(unit.getSourceFile().toUri())).toString();
    return new Place(file, unit.getLineMap().getLineNumber(offset));
  }

  /** The files that may reach `method` without calling it by name. */
  Stream<String> dispatchOf(ExecutableElement method) {
    var owner = (TypeElement) method.getEnclosingElement();
    return Stream.of(calls, references)
        .flatMap(uses -> uses.entrySet().stream())
        .filter(use -> use.getKey() == method || task.getElements().overrides(method, use.getKey(), owner))
        .flatMap(use -> use.getValue().stream())
        .map(Place::file)
        .distinct();
  }

  String describe(ExecutableElement method) {
    Declared where = declared.get(method);
    var callers = calls.getOrDefault(method, List.of()).stream()
        .map(call -> "{\"file\":" + quote(call.file) + ",\"line\":" + call.line + "}");
    return "{\"name\":" + quote(method.getSimpleName())
        + ",\"kind\":\"method\",\"file\":" + quote(where.name.file)
        + ",\"lines\":[" + where.name.line + "],\"endLine\":" + where.endLine
        + ",\"callers\":" + list(callers)
        + ",\"dispatch\":" + list(dispatchOf(method).map(Javac::quote)) + "}";
  }

  String truth() {
    return "{\"declarations\":" + list(declared.keySet().stream().map(this::describe))
        + ",\"unbound\":" + list(unbound.stream().map(Javac::quote)) + "}";
  }

  static String list(Stream<String> items) {
    return items.collect(Collectors.joining(",", "[", "]"));
  }

  static String quote(CharSequence text) {
    return text.chars()
        .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
