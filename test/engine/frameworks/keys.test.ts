import { expect, test } from "vitest";
import { applicationOf, testNames } from "../../support/names.ts";

testNames({
  "Laravel: configuration and translations": `
    //- config/ferry.php
    <?php return ['deck' => ['limit' => 12], 'crew' => crew()];
    //- lang/en/quay.php
    <?php return array('full' => 'Full');
    //- lang/de/quay.php
    <?php return ['full' => 'Voll'];
    //- app/a.php
    <?php
    config('ferry.deck.limit'); // => deck.limit
    Config::integer("ferry.deck.$side"); // => deck.limit?
    config('ferry.crew.size'); // => crew?
    $cache->get('ferry.deck');
    __('quay.full'); // => lang/en/quay.php#full
    __('quay.empty');`,
  "Laravel: without English, a text may be in each language's file": `
    //- lang/de/quay.php
    <?php return ['full' => 'Voll'];
    //- app/a.php
    <?php trans('quay.full'); // => quay.php?`,
  "Flask: configuration": `
    //- config.py
    class Config:
        BERTHS = 40
    //- quay/__init__.py
    def create_app():
        app.config.from_mapping(DEPTH=3)
        app.config["TIDE"] = 2
    //- quay/views.py
    current_app.config["BERTHS"]  # => Config.BERTHS
    app.config.get("DEPTH", 1)  # => DEPTH
    if app.config['TIDE'] == 2: ...  # => TIDE
    parser.config["BERTHS"]
    //- quay/templates/board.html
    <p>{{ config.BERTHS }}</p> {# => Config.BERTHS Config.BERTHS? #}
    //- tests/test_quay.py
    app.config["BERTHS"] = 1  # => Config.BERTHS`,
  "Rails: deep and lazy translations": `
    //- config/locales/en.yml
    en:
      hives:
        form:
          queen:
            colour: Colour
        show:
          lost: Lost
    //- app/views/hives/_form.html.erb
    <%= t ".queen.colour" %> <%# => en.hives.form.queen.colour %>
    //- app/controllers/hives_controller.rb
    class HivesController
      def show
        t(".lost") # => en.hives.show.lost
        I18n.t("hives.show.lost", scope: :other)
      end
    end`,
  "i18next: namespaces, prefixes and plurals": `
    //- locales/en/quay.json
    { "title": "Quay", "boats": { "count_one": "boat", "count_other": "boats" } }
    //- locales/en/shop.json
    { "title": "Shop" }
    //- a.tsx
    i18n.t("shop:title"); // => shop.json#title
    const { t } = useTranslation("quay");
    t("title"); // => quay.json#title
    t("boats.count", { count }); // => boats.count_other
    <Trans i18nKey="title" />; // => quay.json#title`,
  "Spring: properties in any spelling and every profile": `
    //- src/main/resources/application.properties
    quay.max-berths=40
    //- src/main/resources/application-dev.yml
    quay:
      maxBerths: 2
    //- src/main/java/Quay.java
    import org.springframework.beans.factory.annotation.Value;
    @ConfigurationProperties(prefix = "quay") // => quay.max-berths? quay.maxBerths?
    class Quay {
      @Value("\${quay.max-berths:1}") int berths; // => quay.max-berths quay.maxBerths
    }`,
  "Django: only the settings of django.conf, and not those of tests": `
    //- site/settings/base.py
    BERTHS = 40
    //- tests/test_settings.py
    BERTHS = 1
    //- a.py
    from django.conf import settings
    getattr(settings, "BERTHS", 0)  # => base.py#BERTHS
    //- b.py
    from mine import settings
    settings.BERTHS`,
  "environment variables, in each language": `
    //- .env.example
    export PORT=80
    //- .env
    PORT=81
    //- a.ts
    process.env.PORT; // => .env.example#PORT
    import.meta.env["PORT"]; // => .env.example#PORT
    "process.env.PORT";
    //- a.py
    os.environ["PORT"]  # => PORT
    os.environ.get("PORT")  # => PORT
    os.getenv("PORT")  # => PORT
    //- a.rb
    ENV["PORT"] # => PORT
    ENV.fetch("PORT") # => PORT
    //- a.php
    <?php env('PORT'); // => PORT
    //- a.go
    package a
    var port = os.Getenv("PORT") // => PORT`,
});

test("no answer shows the secret that a key holds", async () => {
  const { tool } = applicationOf(`
    //- config/mail.php
    <?php return ['smtp' => ['password' => 'Zq8vLm2xTr7w']];
    //- src/main/resources/application.properties
    db.password=Zq8vLm2xTr7w
    //- src/main/resources/application.yml
    a:
      b:
        c:
          d:
            password: Zq8vLm2xTr7w`);
  for (const name of ["mail.smtp", "mail.smtp.password", "db.password", "a.b.c.d.password"]) {
    const answers = [await tool("find_exact_symbol", { name }), await tool("source_body", { node_id: name })];
    for (const answer of answers) expect(answer.text).toContain("[masked]");
    expect(JSON.stringify(answers)).not.toContain("Zq8v");
  }
});

test("a key that each language repeats means the one that code uses", async () => {
  const { tool } = applicationOf(`
    //- locales/de.json
    { "title": "Kai" }
    //- locales/en.json
    { "title": "Quay" }
    //- a.js
    t("title");`);
  expect((await tool("callers", { node_id: "title" })).text).toContain("a.js at L1");
});

test("a kind may stand before a name, whether the project defines it or not", async () => {
  const { tool } = applicationOf(`
    //- .env.example
    PORT=80
    //- serve.js
    export const serve = () => listen(process.env.PORT, process.env.HOST);
  `);
  for (const name of ["PORT", "HOST"])
    expect((await tool("callers", { node_id: `environment:${name}` })).text).toContain("serve.js#serve");
});
