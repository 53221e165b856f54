/** What the engine's match of URLs asks about frameworks, answered from the page's data. `bundle.ts` puts it in its way. */
import { pageData } from "./embedded.ts";

export const WEB_FRAMEWORKS = pageData.links.frameworks;
