// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the fixtures hold placeholders
import { expect, test } from "vitest";
import { concealed, masked } from "../../../src/engine/base/secrets/mask.ts";

const RANDOM = "q7Lm2Zx9Rt4Vb8Nc1Kd6Hs3W";

/** Each secret stands between ‹ and ›. All are made up. */
test.each([
  ["app.yml", "db_password: ‹plum›\nport: 1"],
  ["app.yml", "DB_PASS: ‹plum and pear›  # why\r\npassword_prod: '‹pear›'\r\n"],
  ["app.yml", "password_replica: ‹plum4711›\npin_password: ‹4711›"],
  ["app.yml", "apiKey: |\n  ‹plum›\n  ‹pear›\nport: 1"],
  ["app.yml", "env:\n  - name: DB_PASSWORD\n    value: ‹plum›\n  - MYSQL_PWD=‹pl;um›"],
  ["app.yml", "db: { user: app, password: ‹plum›, port: 1 }"],
  ["app.yml", "password: ${DB_PASSWORD:-‹plum›}"],
  ["app.yml", "run: PGPASSWORD=‹plum› psql -h db --password=‹pear› shop"],
  ["app.yml", "url: postgres://app:‹pl@um›@db/shop\nqueue: redis://:‹pear›@queue"],
  ["app.yml", `stripe_key: ‹${RANDOM}›`],
  ["app.yml", "password: ‹Correct horse battery›\nsecret: ‹Winter 2024›\npasscode: ‹Pl4m(1)›"],
  ["app.yml", "api_keys: [‹plum4711›, none]\npasswords:\n  - ‹pear4711›\ndsn: app:‹plum›@tcp(db)/shop"],
  ["app.json", '{ "db": "Driver={X};Pwd={‹pl;um›};", "password":\n "‹plum›" }'],
  ["a.py", 'DSN = "host=db password=‹plum› dbname=shop"\nGITHUB_TOKEN = "‹pear›"'],
  ["A.java", 'pool.setPassword("‹plum4711›"); props.put("password", "‹pear4711›");'],
  ["db.yaml", "kind: Secret\ndata:\n  database: ‹cGx1bQ==›\n---\nkind: ConfigMap\ndata:\n  database: shop\n"],
  ["app.toml", 'secret = """\n‹plum›\n"""'],
  ["app.json", '{ "auth": { "token": "‹plum\\"pear›" }, "db": "Server=db;Uid=app;Pwd=‹plum›;Pooling=true" }'],
  ["app.properties", "spring.datasource.password=‹plum›\nmail.password = ‹pear›"],
  ["web.config", '<add key="DbPassword" value="‹plum›"/><password>‹pear›</password>'],
  ["redis.conf", "requirepass ‹plum›\nport 1"],
  ["Dockerfile", "ENV DB_PASSWORD ‹plum4711›\nENV API_TOKEN=‹pear›"],
  [".npmrc", "//registry.example.test/:_authToken=‹plum›"],
  [".env.local", '\uFEFFDATABASE=‹plum›\r\nPORT=80\r\nDEBUG=true\nEMPTY=\n# Why\n# OLD=‹pear›\nexport A="‹b c›"\n'],
  [".env.example", "DATABASE=shop\nDB_PASSWORD=‹plum›"],
  ["config/secrets.yml", "production:\n  database: ‹plum›\n  list:\n    - ‹pear›\n"],
  ["credentials.json", '{"database":"‹plum›","more":["‹pear›"]}'],
  ["config/master.key", "‹0a1b2c3d›\n"],
  ["secrets/db.txt", "‹cGx1bQ==›\n"],
  [".pgpass", "‹db:5432:shop:app:plum›"],
  ["a.py", `DB_PASSWORD = "‹swordfish›"\nSECRET_KEY: str = '‹k&p#a5(l=p$4w›'\nconnect(password="‹plum›")`],
  ["a.py", 'os.getenv("DB_PASSWORD", "‹plum›")\nconf["api_key"] = "‹pear›"'],
  ["a.ts", 'const apiKey =\n  "‹plum4711›";\nconst pw = process.env.DB_PASS ?? "‹pear›";'],
  ["a.ts", `fetch("https://h.test/?a=1&token=‹plum›", { Authorization: "Bearer ‹${RANDOM}›" })`],
  ["a.go", "// Run it with DB_PASS=‹plum›."],
  ["a.go", 'password := "‹plum›"\nif token == "‹pear4711›" {'],
  ["a.php", "['password' => '‹plum›']"],
  ["a.c", '#define WIFI_PASSWORD "‹plum›"'],
  ["A.cs", 'Open("Server=db;Password=‹plum›;"); Open("Pwd=‹pear›;Server=db");'],
  ["a.rb", `x = "‹ghp_${RANDOM}›" # ‹AKIA${"A1B2".repeat(4)}›`],
  ["a.rb", `-----BEGIN RSA PRIVATE KEY-----\n‹${RANDOM}›\n‹${RANDOM}›\n-----END RSA PRIVATE KEY-----`],
  ["a.sql", "CREATE USER app IDENTIFIED BY '‹plum›'; ALTER ROLE app PASSWORD '‹pear›';"],
  ["A.java", '@Value("${app.mail.password:‹plum›}") String password;'],
  ["app.yml", "url: x?p=${db.password:‹plum›}"],
  ["a.php", "define( 'DB_PASSWORD', '‹plum›' );"],
  ["a.py", 'os.getenv(\n    "DB_PASSWORD",\n    "‹plum›",\n)'],
  ["a.py", 'x = 1  # admin password: ‹plum4711›\n"""Sign in with password=‹pear4711›."""'],
  ["run.sh", "mysql -u root -p‹plum› shop\ncurl -s -u admin:‹pear› h.test\nredis-cli -a ‹plum› ping"],
  ["", "Set DB_PASS=‹plum›. The admin password is ‹pear4711›, or password: ‹plum4711›"],
])("a secret is masked in %s: %j", (path, marked) => {
  const text = marked.replace(/[‹›]/g, "");
  expect(masked(text, path)).toBe(marked.replace(/‹.*?›/g, "[masked]"));
  expect(concealed(text, path)).toHaveLength(text.length);
});

test.each([
  ["app.yml", "password_min_length: 12\ntoken_ttl: 3600\npassword_hasher: argon2id\nmax_tokens: 4096"],
  ["app.yml", "password: ${DB_PASSWORD}\ntoken: ${{ secrets.TOKEN }}\nsecret: <%= ENV['S'] %>\npass: !Ref Pass"],
  ["app.yml", "id-token: write\npersist-credentials: false\npassword:\n  type: string\nprivate_key: /etc/ssl/a.pem"],
  ["app.yml", "password: Your password\nforgot_password: Lost your way in?\nbypass: cache\ncache_key: build-v2"],
  ["app.yml", "# The token: see the manual\nnote: a password: anything long"],
  ["package.json", '{ "registry-auth-token": "^5.0.1" }'],
  ["locales/de.json", '{ "password": "Kennwort", "token": "zeichen" }'],
  ["locales/en/credentials.json", '{ "title": "Sign in" }'],
  ["run.sh", 'password=$1\nTOKEN="$(cat file)"\nPWD=$HOME'],
  ["run.sh", 'mysql -u root -p shop\nmysql -p"$PW" shop\ncurl -u "$USER:$PW" h.test\nmysql -e x && mkdir -pv a'],
  ["a.ts", "// password: see the manual\nlogin({ password: password1, token:t2 }); `${token ? a : b1}`"],
  ["secrets.py", 'password = form.password\ntoken_type = "bearer"\nlogin(password=password1)\nname = "shop"'],
  ["a.ts", 'const token = "identifier";\nconst PASSWORD = "password";\nconst RESET_TOKEN = "auth/reset";'],
  ["a.ts", 'x = { password: "Password is required", credentials: "include", secret: "too short" }'],
  ["a.ts", 'type = hide ? "password" : "other"; log("password=" + p + "&"); url = `redis://:${pw}@host`'],
  ["a_test.go", 'login(User{Password: "wrong"}); secret := "whsec_" + id; RefreshTokenProcedure = "/api.v1/Refresh"'],
  ["de.json", '{ "password": "Kennwort" }'],
  ["a.py", 'errors = {"password": "invalid_length", "secret": "form.label"}\nf"Server=db;Pwd={chosen}"'],
  ["a.js", "a=1;password=e.password;token=t"],
  ["a.php", "['password' => 'required|min:8', 'secret' => 'hashed']"],
  ["a.ts", 'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parseTheKeyWithAVeryLongFunctionName(pem)'],
  ["", "Use password = form.password. The token is base64-encoded. Password: ask Kim. See redis://:password@host"],
])("nothing is masked in %s: %j", (path, text) => {
  expect(masked(text, path)).toBe(text);
});
