/** How libraries and frameworks find Python code by its name. */
import { anyOf, type Hooks } from "../api/hooks.ts";

const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/;

export const hooks: Hooks = {
  plainBases: anyOf("object ABC Generic Protocol NamedTuple TypedDict Exception (Value|Type|Runtime|Key)Error"),
  basesReadFields: true,
  plainDecorators:
    anyOf(`staticmethod classmethod dataclass lru_cache cache (async)?contextmanager overload final override
    abstractmethod (cached_)?property setter getter deleter wraps total_ordering`),
  namelessDecorators:
    anyOf(`route get post put patch delete websocket errorhandler exception_handler middleware receiver
    (before|after|teardown)_\\w+ \\w+_required \\w+_exempt require_\\w+ never_cache cache_\\w+ atomic register fixture parametrize skip\\w* xfail
    usefixtures django_db asyncio object override_settings (field_|model_)?validator`),
  handlerDecorators: anyOf("route get post put delete"),
  conventions: [
    { by: "the test runner", file: TEST_FILE, name: /^test/, kinds: ["function", "method"], isForm: true },
    { by: "the test runner", file: TEST_FILE, name: /^Test/, kinds: ["class"], isForm: true },
    { by: "the test runner", name: /^(pytest_\w+|pytestmark|(setup|teardown)_\w+|(setUp|tearDown)Module|load_tests)$/ },
    { by: "Django", file: /(^|\/)settings(\.py$|\/)/, name: /^[A-Z][A-Z\d_]*$/, isTopLevel: true },
    {
      by: "Flask or Celery",
      file: /(^|\/)(celery)?config\.py$/,
      name: /^[A-Z][A-Z\d_]*$/,
      kinds: ["variable", "field"],
    },
    { by: "Flask or Celery", owner: /(Config|Settings)$/, name: /^[A-Z][A-Z\d_]*$/ },
    { by: "Django", name: anyOf("urlpatterns app_name handler[45]\\d\\d default_app_config"), isTopLevel: true },
    { by: "Django", file: /(^|\/)management\/commands\//, name: /^Command$/ },
    { by: "Django", file: /(^|\/)templatetags\//, name: /^register$/ },
    {
      by: "Django",
      name: anyOf("process_(view|exception|template_response) db_for_(read|write) allow_(migrate|relation)"),
    },
    {
      by: "the migration tool",
      file: /(^|\/)(migrations|versions)\//,
      name: anyOf("Migration upgrade downgrade (down_)?revision branch_labels depends_on"),
    },
    {
      by: "the ORM, which names a table after it",
      base: /^(Model|SQLModel|Document|Abstract\w*User)$/,
      kinds: ["class"],
    },
    { by: "the server", name: anyOf("application create_app make_app (lambda_)?handler"), isTopLevel: true },
    { by: "the server", file: /(^|\/)(main|app|[aw]sgi|celery)\.py$/, name: /^app$/, isTopLevel: true },
    {
      by: "the tool that this file sets up",
      file: /(^|\/)(conf|[\w-]+\.conf|noxfile|fabfile|dodo)\.py$/,
      isTopLevel: true,
    },
  ],
};
