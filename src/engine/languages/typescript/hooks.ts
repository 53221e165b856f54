/** How libraries and frameworks find TypeScript and JavaScript code by its name. */
import { anyOf, type Hooks } from "../api/hooks.ts";

export const hooks: Hooks = {
  plainBases: anyOf("Error TypeError RangeError Object"),
  basesReadFields: true,
  namelessDecorators: anyOf(`Injectable Controller Module Global Catch Inject\\w* Optional Get Post Put Patch Delete All
    Head Options Http\\w+ Header Redirect Render Use(Guards|Interceptors|Pipes|Filters) SerializeOptions SetMetadata Roles
    Api(?!Property)\\w+ Cron Interval OnEvent (Message|Event)Pattern SubscribeMessage (Before|After)(Insert|Update|Remove|Load)
    NgModule Component Directive Pipe HostListener action computed bind`),
  mappingDecorators: anyOf("Expose Exclude"),
  handlerDecorators: anyOf("Get Post Put Patch Delete All (Message|Event)Pattern"),
  isDuckTyped: ({ kind }, owner) => kind === "method" && !owner,
  conventions: [
    {
      by: "the router of Next.js, Remix or Astro",
      file: /(^|\/)(pages|app|routes)\//,
      isTopLevel: true,
      name: anyOf(`get(ServerSide|Static)(Props|Paths) generate(Metadata|StaticParams|Viewport|Sitemaps) metadata viewport
        config dynamic dynamicParams revalidate runtime fetchCache maxDuration preferredRegion prerender partial
        GET POST PUT PATCH DELETE HEAD OPTIONS ALL loader action client(Loader|Action) meta links headers handle
        ErrorBoundary HydrateFallback Layout shouldRevalidate Route`),
    },
    {
      by: "SvelteKit",
      file: /(^|\/)(\+\w+|hooks)(\.\w+)?\.[jt]s$/,
      isTopLevel: true,
      name: /^(load|actions|ssr|csr|prerender|entries|trailingSlash|handle\w*|init|reroute|[A-Z]+)$/,
    },
    {
      by: "Next.js or Astro",
      file: /(^|\/)(middleware|proxy|instrumentation)\.[jt]s$/,
      isTopLevel: true,
      name: anyOf("middleware proxy config register onRequest\\w*"),
    },
    { by: "Gatsby", file: /(^|\/)gatsby-\w+\.\w+$/, isTopLevel: true, name: /^(on[A-Z]|create|wrap|source)/ },
    { by: "the host of serverless functions", isTopLevel: true, name: /^(handler|onRequest\w*)$/ },
    { by: "the editor that loads the extension", file: /(^|\/)extension\.\w+$/, name: /^(de)?activate$/ },
    { by: "the migration tool", file: /(^|\/)(migrations?|seed(er)?s)\//, name: /^(up|down|seed)$/ },
    { by: "TypeORM", base: /^MigrationInterface$/, kinds: ["class"] },
    {
      by: "Angular or NestJS",
      kinds: ["method"],
      name: /^(ng(On|After|Do)\w+|onModule(Init|Destroy)|(on|before)Application(Bootstrap|Shutdown))$/,
    },
  ],
};
