import { expect, test } from "vitest";
import { applicationOf, testNames } from "../../support/names.ts";

const TRPC = `
  //- server/root.ts
  import { lockRouter as locks } from "./locks";
  import { health } from "./health";
  const plain = { drain: publicProcedure.mutation(() => 0) } satisfies TRPCRouterRecord;
  export const appRouter = router({
    lock: locks,
    health,
    admin: { checks: { health }, ...plain },
    weir: router({
      level: publicProcedure.query(() => 1),
    }),
  });
  //- server/health.ts
  export const health = t.procedure.query(() => true);
  //- server/locks.ts
  export function flood() {}
  export const lockRouter = createTRPCRouter({
    level: publicProcedure.query(() => 2),
    openGate: protectedProcedure
      .input(z.object({ id: z.string() }))
      .mutation(async () => flood()),
  });
  //- web/panel.tsx
  export function Panel() {
    api.lock.openGate.useMutation(); // => lockRouter.openGate
    useQuery(trpc.weir.level.queryOptions()); // => appRouter.weir.level
    utils.client.lock.level.query(); // => lockRouter.level
    trpc.health.useQuery(); // => health
    trpc.admin.checks.health.pathFilter(); // => health
    trpc.admin.drain.mutate(); // => plain.drain
    api.level.useQuery();
    api.other.lock.level.useQuery();
  }
  //- server/locks.test.ts
  await caller.lock.level(); // => lockRouter.level
`;

const GRPC = `
  //- go.mod
  module weir
  //- proto/gauge.proto
  service GaugeService {
    rpc ResetGauge(Gauge) returns (Gauge);
    rpc Get(Gauge) returns (Gauge);
  }
  message Gauge {
    option deprecated = true;
    optional int32 depth_mm = 1 [json_name = "depth"];
    oneof place { string site = 2; }
  }
  //- gen/gauge.pb.go
  package gen
  type Gauge struct { // => proto/gauge.proto#Gauge
    DepthMm int32 // => Gauge.depth_mm
  }
  func (x *Gauge) GetDepthMm() int32 { return x.DepthMm } // => Gauge.depth_mm
  //- server/gauge.go
  package server
  import pb "weir/gen"
  type API struct{}
  func (a *API) ResetGauge(ctx context.Context, g *pb.Gauge) (*pb.Gauge, error) { // => GaugeService.ResetGauge
    return g, nil
  }
  func (a *API) Get(id int) {}
  func Deep(g *pb.Gauge) bool { return g.GetDepthMm() > 9 }
  //- web/reset.ts
  import { createClient } from "@connectrpc/connect";
  const client = createClient(GaugeService, transport);
  client.resetGauge({}); // => GaugeService.ResetGauge API.ResetGauge
  cacheClient.get("a");
  //- tools/other.py
  import grpc
  stub.ResetGauge(request)  # => GaugeService.ResetGauge? API.ResetGauge?
`;

testNames({
  "tRPC's routers, across files": TRPC,
  "an rpc, its stubs, its server and its clients": GRPC,
  "GraphQL's selections and resolvers": `
    //- schema.graphql
    type Query {
      "The nearest { one }"
      lift(id: ID! = 1): Lift @cached(for: 2)
    }
    type Lift implements Node { floor: Int, shaft: [Shaft!]! }
    type Shaft { depth: Int }
    enum Way { UP DOWN }
    //- resolvers.js
    export const resolvers = {
      Query: {
        async lift(_, { id }) {}, // => Query.lift
      },
    };
    //- web/nearest.graphql
    query Nearest($id: ID!) {
      near: lift(id: $id) { # => Query.lift resolvers.lift
        __typename
        ...Parts
        ... on Lift { floor } # => Lift.floor
      }
    }
    //- web/parts.js
    export const PARTS = gql\`
      fragment Parts on Lift {
        shaft { depth } # => Lift.shaft Shaft.depth
      }
    \`;
  `,
  "GraphQL without a schema file": `
    //- lifts.ts
    import { Mutation, Resolver } from "@nestjs/graphql";
    export class Lifts {
      @Mutation(() => Boolean)
      callLift() {}
      @Mutation(() => Boolean, { name: "halt" })
      stop() {}
    }
    //- web/call.graphql
    mutation { callLift } # => Lifts.callLift
    mutation { halt } # => Lifts.stop
  `,
});

test("a change reaches through a procedure to its clients, and through generated code to its users", async () => {
  const flood = await applicationOf(TRPC).tool("impact", { node_id: "flood" });
  expect(flood.text).toMatch(/Depth 1:\n.*lockRouter\.openGate.*\nDepth 2:\n.*panel\.tsx#Panel/);
  const depth = await applicationOf(GRPC).tool("impact", { node_id: "Gauge.depth_mm" });
  expect(depth.text).toContain("server/gauge.go#Deep");
});
