// What `kineo check` says about the files as they are now.

/** @import { Finding } from "./types.js" */
import { linkTo } from "./address.js";
import { byId, counted, icon, make } from "./dom.js";
import { state, watch } from "./state.js";

/** @param {string} text A message, in which backticks mark names. */
function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** @param {Finding} finding */
function place({ file, line, column, resource }) {
  if (!file) return null;
  const root = state.catalogue?.path ?? "";
  const below = file.startsWith(root) ? file.slice(root.length).replace(/^[\\/]/, "") : file;
  const position = line ? `:${line}:${column}` : resource ? `: ${resource}` : "";
  const text = `${below || state.catalogue?.name}${position}`;
  return make("p", { className: "place", title: `${file}${position}` }, make("bdi", {}, text));
}

/** @param {Finding} finding */
export function findingBody(finding) {
  const [before, marked, after] = finding.excerpt ?? [];
  const excerpt =
    finding.excerpt && make("pre", {}, before, make("mark", {}, marked || " "), after);
  const hint = finding.hint ? make("p", { className: "hint" }, ...prose(finding.hint)) : null;
  const parts = [make("p", {}, ...prose(finding.message)), place(finding), excerpt, hint];
  return parts.flatMap((part) => part ?? []);
}

/** @param {Finding} finding */
function item(finding) {
  const { severity, code, sprites = [] } = finding;
  const other = sprites.includes(state.sprite ?? "") ? undefined : sprites[0];
  const link = other !== undefined && make("a", { href: linkTo(other) }, other);
  const title = `kineo check --explain ${code}`;
  const head = make(
    "header",
    {},
    icon(severity),
    make("b", { title, ariaLabel: `${severity} ${code}` }, code),
    link,
  );
  return make("li", { className: severity }, head, ...findingBody(finding));
}

export function mountFindings() {
  watch(["catalogue", "sprite"], () => {
    const { findings = [], unlisted = 0 } = state.catalogue ?? {};
    const own = (/** @type {Finding} */ { sprites }) =>
      Number(sprites?.includes(state.sprite ?? ""));
    const items = findings.toSorted((a, b) => own(b) - own(a)).map(item);
    if (unlisted)
      items.push(make("li", {}, ...prose(`and ${unlisted} more, which \`kineo check\` lists`)));
    byId("finding-list").replaceChildren(...items);

    const counts = ["error", "warning"].flatMap((kind) => {
      const count = findings.filter(({ severity }) => severity === kind).length;
      return count ? make("span", { className: `badge ${kind}` }, counted(count, kind)) : [];
    });
    const clean = make("span", { className: "badge good" }, icon("check"), "None");
    byId("finding-counts").replaceChildren(...(counts.length ? counts : [clean]));
    document.body.classList.toggle("no-findings", findings.length === 0);
  });
}
