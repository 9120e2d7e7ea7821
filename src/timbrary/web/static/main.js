import { readAddress } from "./core/address.js";
import { checkLibrary, library, showTaxonomy, watchLibrary } from "./core/library.js";
import "./core/notices.js";
import "./frame.js";
import "./keep/welcome.js";
import { focusResults } from "./keys.js";
import "./list/search.js";
import "./sound/detail.js";
import "./teach/model.js";

readAddress();
await checkLibrary();
if (!location.hash && library.taxonomies.some(({ name }) => name === localStorage.taxonomy)) {
  showTaxonomy(localStorage.taxonomy, { replace: true });
}
if (document.activeElement === document.body) focusResults();
watchLibrary();
