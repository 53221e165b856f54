/** Applications whose tables Python prints: Django REST framework, and proto files through protoc. */
import { braced, flat, type GeneratedApp, type Group, groupsIn, lines, treeOf } from "./tree.ts";

const groups = groupsIn(treeOf());
const BASES = [
  "viewsets.ModelViewSet",
  "viewsets.ReadOnlyModelViewSet",
  "mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet",
  "Shared, viewsets.ViewSet",
  "generics.RetrieveUpdateAPIView, viewsets.GenericViewSet",
];

const actionOf = ({ method, handler }: Group["routes"][number], index: number) => `
    @action(methods=["${method.toLowerCase()}"], detail=${index % 2 ? "True" : "False"}${index > 1 ? `, url_path="do/${index}"` : ""})
    def do_${handler}(self): ...`;

const viewsetOf = ({ name, routes }: Group, index: number) => `
class ${name}(${BASES[index % BASES.length]}):
    ${index % 3 ? 'lookup_field = "slug"' : 'lookup_value_regex = "[0-9]+"'}${lines(routes, actionOf)}`;

export const restFramework: GeneratedApp = {
  registry: "pip",
  install: ["djangorestframework==3.15.2", "django<5.2"],
  files: {
    "settings.py": 'ROOT_URLCONF = "urls"\nINSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes"]',
    "views.py": `from rest_framework import generics, mixins, viewsets
from rest_framework.decorators import action
class Shared:
    def list(self): ...
    @action(detail=True, url_name="log")
    def history(self): ...
    @history.mapping.delete
    def forget(self): ...
${lines(groups, viewsetOf)}`,
    "urls.py": `from django.urls import include, path
from rest_framework.routers import SimpleRouter
import views
routers = [SimpleRouter(), SimpleRouter(trailing_slash=False)]
first, second = routers
${lines(groups, ({ name }, index) => `${index % 2 ? "first" : "second"}.register("${name}s", views.${name}, basename="${name}")`)}
urlpatterns = [path("api/", include((first.urls, "api"))), path("bare/", include(second.urls))]`,
    "test/table.py": `import json, os, sys
sys.path.insert(0, ".")
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
import django
django.setup()
import urls
def rows(resolver):
    for entry in resolver.url_patterns:
        path = "/" + str(resolver.pattern) + str(entry.pattern).strip("^$")
        name = ":".join(filter(None, [resolver.namespace, entry.name]))
        for method, action in entry.callback.actions.items():
            function = getattr(entry.callback.cls, action)
            handler = function.__qualname__ if function.__module__ == "views" else entry.callback.cls.__name__
            yield f"{method.upper()} {path} {handler} {name}"
print(json.dumps([row for resolver in urls.urlpatterns for row in rows(resolver)]))`,
  },
  command: ["python3", "-B", "test/table.py"],
  compares: ["handler", "name"],
};

function rpcOf({ method, path, handler }: Group["routes"][number], index: number): string {
  const binding = `${method.toLowerCase()}: "${braced(path)}"`;
  const options = [
    ` = { ${binding} }`,
    `.${binding.replace(":", " =")}`,
    ` = {\n  ${binding} // get: "/comment"\n  additional_bindings { post: "/more/{id=${handler}/*}:run" body: "*" }\n}`,
  ];
  return `rpc ${handler}(Item) returns (Item) { option (google.api.http)${options[index % options.length]}; }`;
}

export const proto: GeneratedApp = {
  registry: "pip",
  install: ["grpcio-tools==1.68.1", "googleapis-common-protos==1.66.0"],
  files: {
    "yard.proto": `syntax = "proto3";
import "google/api/annotations.proto";
message Item { string id = 1; string key = 2; }
service Yard {\n${lines(flat(treeOf()), rpcOf)}\n}`,
    "test/table.py": `import json, os, sys
from google.api import annotations_pb2
from grpc_tools import protoc
libraries = os.environ["PYTHONPATH"]
protoc.main(["", "-I.", "-I" + libraries, f"-I{libraries}/grpc_tools/_proto", "--python_out=test", "yard.proto"])
import yard_pb2
rows = []
for rpc in yard_pb2.DESCRIPTOR.services_by_name["Yard"].methods:
    first = rpc.GetOptions().Extensions[annotations_pb2.http]
    for rule in [first, *first.additional_bindings]:
        method = rule.WhichOneof("pattern")
        rows.append(f"{method.upper()} {getattr(rule, method)} Yard.{rpc.name}")
print(json.dumps(rows))`,
  },
  command: ["python3", "-B", "test/table.py"],
  compares: ["handler"],
};
