/** gRPC, Connect and Twirp: the rpcs of a proto file, the code that is generated from it, and `client.resetGauge(…)` */
import { spanAt } from "../base/spans.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Found, type RuledFile, uses } from "./api/name-rules.ts";
import { declaration, everyCall, path } from "./api/name-shapes.ts";

/** The group is the proto file's own name. */
const GENERATED =
  /([^/]+?)(?:_grpc\.pb\.\w+|\.(?:pb|grpc\.pb|pbgrpc|connect|twirp)(?:\.gw)?\.\w+|_(?:grpc_|services_)?pb2?(?:_grpc)?(?:\.d)?\.\w+|_connect(?:web)?\.[jt]s|Grpc\.(?:java|cs))$/;
const CODE = "typescript python go java kotlin scala csharp php ruby rust dart swift cpp".split(" ");
const CLIENT = /(client|stub)(\(.*\))?$/i;

/** The words of a file that may name a service: `GaugeService` in `NewGaugeServiceClient`. */
function servicesIn({ lexed }: RuledFile): string {
  const found = [...lexed.text.matchAll(/\b\w+(?=Client|Stub|Grpc|_client|_stub)|\b\w+Service\b/g)];
  return [...new Set(found.flatMap(({ 0: word, index }) => (spanAt(lexed.comments, index) ? [] : word)))]
    .slice(0, 20)
    .join(" ");
}

const clientCalls = everyCall(
  ({ name, receiver }, { lexed }) =>
    receiver && receiver.end - receiver.start < 200 && CLIENT.test(lexed.textOf(receiver)) && name,
);

/** `cache_client.get` is no rpc, even beside a service that has a `Get`. */
function withServices(name: string, file: RuledFile, { call }: Found) {
  const receiver = call?.receiver ? file.lexed.textOf(call.receiver) : "";
  const mayBeOther = /^.[a-z]*$/.test(name) && /[a-z]_?(client|stub)$/i.test(receiver);
  return !GENERATED.test(file.path) && { name, qualifier: mayBeOther ? receiver : servicesIn(file) };
}

export const grpc: Framework = {
  name: "gRPC",
  languages: CODE,
  names: [
    defines(
      "rpc",
      declaration(({ kind }) => kind === "method"),
      { languages: ["protobuf"] },
    ),
    defines("generated", path(/([^/]+)\.proto$/), { languages: ["protobuf"], qualifier: "source" }),
    defines("generated", path(GENERATED)),
    uses("rpc", clientCalls, {
      imports: /grpc|connectrpc|twirp|tonic|pb2?\b|_pb|\bprotos?\b/i,
      cue: /(client|stub)(\(\))?\s*(\.|->)\s*\w+\(/i,
      as: withServices,
    }),
    // A client that another module made.
    uses("rpc", clientCalls, { languages: ["typescript"], cue: /ServiceClient\s*\.\s*\w+\(/, as: withServices }),
  ],
};
