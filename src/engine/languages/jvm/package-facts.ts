/** What a Maven, Gradle or sbt build says about its package. */
import { posix } from "node:path";
import { elementsNamed, parseXml, textAt } from "../../syntax/xml.ts";
import type { Analysis } from "../api/analysis/analysis.ts";
import { besides } from "../api/analysis/manifests.ts";

/** What makes a Gradle build's product a program, which nobody compiles against. */
const APPLICATION =
  /id\s*\(?\s*["'](application|war|io\.quarkus|io\.micronaut\.application|org\.springframework\.boot|com\.android\.application)["']|^\s*application\b/m;

function mavenFacts(text: string) {
  const project = parseXml(text);
  const plugins = elementsNamed(project, "plugin").map((plugin) => textAt(plugin, "artifactId"));
  const isApplication =
    textAt(project, "packaging") === "war" ||
    plugins.some((name) => /^(spring-boot|quarkus|micronaut)-maven-plugin$/.test(name ?? ""));
  return { name: textAt(project, "artifactId"), isLibrary: !isApplication };
}

export const manifest: Analysis["manifest"] = {
  name: /^(pom\.xml|build\.gradle(\.kts)?|build\.sbt)$/,
  read(path, files) {
    const [text, name] = [files.read(path), posix.basename(path)];
    const wrapped = (wrapper: string, program: string) =>
      besides(files, path).includes(wrapper) ? `./${wrapper}` : program;
    const [program, build] =
      name === "pom.xml"
        ? [wrapped("mvnw", "mvn"), "package"]
        : name === "build.sbt"
          ? ["sbt", "compile"]
          : [wrapped("gradlew", "gradle"), "build"];
    return {
      ...(name === "pom.xml" ? mavenFacts(text) : { isLibrary: !APPLICATION.test(text) }),
      commands: [`${program} ${build}`, `${program} test`],
    };
  },
};
