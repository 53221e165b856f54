/** The files that tools and frameworks load by their name or place, so that nothing has to import them. */
import picomatch from "picomatch";

export const READ_BY_TOOLS =
  /(^|\/)\.|\.d\.[cm]?ts$|[.-](config|conf|setup|workspace|stories|story|bench|worker|cy|test-d|fixture|11tydata|figma)\.\w+$|(^|\/)(\+[^/]*|service-worker|sw|mockServiceWorker|([Gg](ulp|runt)|knex|danger|plop|[Jj]ake)file(\.\w+)?)\.\w+$|(^|\/)__mocks__\//;

export const USUAL_ENTRY = /(^|(^|\/)src\/)(index|main|mod|cli|app|server|App)\.\w+$/;

/** Many frameworks load these, and as many applications import them by hand. */
export const USUALLY_LOADED =
  /(^|\/)(pages|routes|api|functions|middleware|plugins|layouts|composables|migrations|seed(er)?s|public|static)\/|(^|\/)(middleware|proxy|hooks|preload|codegen|serverless|cucumber|typedoc|\w+\.(server|client))\.\w+$|(^|\/)app\/(.*\/)?(_?layout|page|route|root|loading|error|not-found|template|default)\.\w+$/;

/** By the packages that load them. A pattern has no ending, and may lie below `src/`. */
const FRAMEWORK_FILES: Record<string, string> = {
  next: `pages/** {middleware,proxy,instrumentation,instrumentation-client,mdx-components}
    app/**/{layout,page,route,loading,error,global-error,not-found,global-not-found,forbidden,unauthorized,template,default}
    app/**/{sitemap,robots,manifest,icon*,apple-icon*,opengraph-image*,twitter-image*}`,
  "next-intl": "i18n i18n/request",
  "@docusaurus/core": "pages/** theme/** sidebars* plugins/**",
  gatsby: "**/gatsby-* html api/** pages/** templates/**",
  astro: "pages/** middleware middleware/index actions/index content/config",
  "@sveltejs/kit": "hooks hooks.* params/* instrumentation.server service-worker/index",
  "nuxt nitropack nitro": `{,app/}{app,error,router.options} server/** tasks/** modules/**
    {,app/}{components,composables,layouts,middleware,pages,plugins,utils,stores}/**`,
  "@remix-run/dev @remix-run/react @react-router/dev": "app/{root,routes,entry.*} app/routes/** remix.init/index",
  "@tanstack/react-start @tanstack/solid-start @tanstack/router-plugin": "routes/** {router,start,client,ssr}",
  "@solidjs/start @builder.io/qwik-city": "routes/** root entry[.-]*",
  "expo-router": "app/**",
  "react-scripts @craco/craco": "setupTests setupProxy",
  "@angular/core": "polyfills test main.server environments/*",
  "ember-source": "{app,addon}/**",
  "@11ty/eleventy": "**/_data/**",
  "@redwoodjs/core": "Routes entry.* {services,directives,graphql,functions}/**",
  "@strapi/strapi": "config/** {api,admin,extensions,middlewares,policies}/**",
  "@medusajs/medusa": "{api,admin,jobs,links,subscribers,workflows,modules}/**",
  "@adonisjs/core": "{config,start,commands,providers,database}/** adonisrc",
  "sails egg": "config/** api/** app/**",
  "@fastify/autoload": "{plugins,routes}/**",
  "@oclif/core": "{commands,hooks}/**",
  "electron-vite @electron-forge/cli": "{main,preload}/index renderer",
  "wxt plasmo": "entrypoints/** {background,popup,options,newtab,sidepanel,content}{,/index} {contents,tabs}/**",
  "@quasar/app-vite @quasar/app-webpack": "boot/* {router,stores}/index",
  "unplugin-vue-router vite-plugin-pages": "pages/**",
  "unplugin-vue-components": "components/**",
  "@stencil/core": "components/**",
  convex: "convex/**",
  sanity: "sanity.*",
  "react-email": "emails/**",
  "@temporalio/worker": "workflows workflows/index",
  "@trigger.dev/sdk": "trigger/**",
  "@astrojs/db": "db/{config,seed}",
  "@cucumber/cucumber": "features/**",
  cypress: "cypress/**",
  hardhat: "{deploy,ignition}/**",
  "sequelize-cli": "{config,models}/*",
};

/** Tells whether one of `dependencies` loads the file at a path from the package's folder. */
export function frameworkFilesOf(dependencies: ReadonlySet<string>): (path: string) => boolean {
  const globs = Object.entries(FRAMEWORK_FILES).flatMap(([packages, patterns]) =>
    packages.split(" ").some((name) => dependencies.has(name)) ? patterns.split(/\s+/) : [],
  );
  const matches = picomatch(globs);
  return (path) => matches(path.replace(/^src\/|\.\w+$/g, ""));
}

const PLATFORM_ENDING = /(\.(ios|android|native|web|windows|macos|tv|visionos|browser|node|electron))*\.\w+$/;

/** `haptics` for `haptics.ts` and `haptics.ios.tsx`, of which the bundler takes one. */
export const withoutPlatform = (path: string): string => path.replace(PLATFORM_ENDING, "");
