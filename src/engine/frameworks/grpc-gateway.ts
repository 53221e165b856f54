/** The HTTP options of an rpc: `option (google.api.http) = { get: "/v1/memos/{id}" };` */
import type { Framework } from "./api/framework.ts";
import { methodNamed } from "./api/route-rules.ts";

export const grpcGateway: Framework = {
  name: "gRPC HTTP options",
  languages: ["protobuf"],
  routes: {
    evidence: { words: ["http"], text: /\bgoogle\.api\.http\b/ },
    controller({ methods, file }) {
      for (const rpc of methods)
        for (const binding of rpc.decorators)
          rpc.file.route(file.application, [methodNamed(binding.name)], binding.text(0) ?? "", rpc.handler);
    },
    slashes: "kept",
    parameters: "braces",
  },
};
