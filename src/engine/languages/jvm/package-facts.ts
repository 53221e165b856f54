import { posix } from "node:path";
import type { Analysis } from "../api/analysis/analysis.ts";
import { besides } from "../api/analysis/reading.ts";

/** What makes a build's product a program, which nobody compiles against. */
const APPLICATION =
  /spring-boot-maven-plugin|<packaging>war<|id\s*\(?\s*["'](application|war|org\.springframework\.boot|com\.android\.application)["']|^\s*application\b/m;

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
      name: /<artifactId>([^<]+)/.exec(text.replace(/<parent>[\s\S]*?<\/parent>/, ""))?.[1],
      isLibrary: !APPLICATION.test(text),
      commands: [`${program} ${build}`, `${program} test`],
    };
  },
};
