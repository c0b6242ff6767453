// Shows the view that the address names, and brings the charts to life. Every word and number is already in the page.
const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const address = (view) => "#" + new URLSearchParams(view);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const panel = $("#panel"), search = $("#search"), papers = all("#paper-index > li");
const packed = Uint8Array.from(atob($("#packed-views").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")));
const rest = new DOMParser().parseFromString(await unpacked.text(), "text/html");
const views = new Map(all("template[data-view]", rest).map((view) => [address(view.dataset.view), view]));
for (const paper of papers) {
  const link = $("a", paper), view = $("template", paper);
  views.set(address(link.dataset.view), view);
  $("h3", view.content).prepend(link.textContent);
}
const MOST_FOUND = 200;
let opener, searched;

function link(within) {
  for (const each of all("a[data-view]", within)) {
    if (views.has(address(each.dataset.view))) each.href = address(each.dataset.view);
  }
}

function found(words) {
  searched ??= papers.map((paper) => folded($(".facts", $("template", paper).content).textContent));
  const wanted = folded(words).split(/\s+/), view = $("#found").content.cloneNode(true);
  const numbers = [...papers.keys()].filter((number) => wanted.every((word) => searched[number].includes(word)));
  $("q", view).textContent = words;
  $("output", view).textContent = numbers.length.toLocaleString("en");
  $(".cut", view).hidden = numbers.length <= MOST_FOUND;
  $("ul", view).dataset.papers = numbers.slice(0, MOST_FOUND).join(" ");
  return view;
}

function show() {
  const asked = new URLSearchParams(location.hash.slice(1)), wasOpen = !panel.hidden;
  panel.hidden = !location.hash.includes("=");
  document.body.classList.toggle("open", !panel.hidden);
  if (panel.hidden) return wasOpen && !location.hash && opener?.focus({ preventScroll: true });
  if (!wasOpen) opener = document.activeElement;
  if (asked.has("search")) search.value = asked.get("search");
  const view = asked.has("search") ? found(asked.get("search"))
    : (views.get(address(asked)) ?? $("#no-view")).content.cloneNode(true);
  for (const list of all("[data-papers]", view)) {
    for (const number of list.dataset.papers.match(/\d+/g) ?? []) list.append(papers[number].cloneNode(true));
  }
  link(view);
  $("#view").replaceChildren(view);
  panel.scrollTop = 0;
  if (document.activeElement !== search || !asked.has("search")) panel.focus({ preventScroll: true });
}

function go(hash, how = "pushState") {
  history[how](null, "", hash || location.pathname + location.search);
  show();
}

async function enliven(name, spec) {
  const figure = document.getElementById(name), still = $(".drawing", figure), live = document.createElement("div");
  live.className = "live";
  still.before(live);
  const sheet = live.appendChild(document.createElement("div")), width = () => sheet.clientWidth;
  // With `ast`, Vega interprets its expressions, so the page need not allow eval.
  const options = { actions: false, renderer: "svg", ast: true, defaultStyle: false };
  const { view } = await vegaEmbed(sheet, { ...spec, width: width() }, options);
  figure.classList.add("alive");
  new ResizeObserver(() => width() && view.width(width()).runAsync()).observe(sheet);
  view.addEventListener("click", (_, item) => {
    const { kind, a, b } = item?.datum ?? {};
    if (kind && a) go(address({ [kind]: a, ...(b && { with: b }) }));
  });
}

document.documentElement.classList.add("scripted");
link(document);
addEventListener("hashchange", show);
addEventListener("keydown", (event) => event.key === "Escape" && !panel.hidden && go(""));
$("#close").addEventListener("click", () => go(""));
search.addEventListener("input", () => {
  const words = search.value;
  go(words.trim() && address({ search: words }), location.hash.startsWith("#search=") ? "replaceState" : "pushState");
});
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !search.value.trim()) return;
  if (panel.hidden) go(address({ search: search.value }));
  panel.focus();
});
show();
for (const [name, spec] of Object.entries(JSON.parse($("#chart-specs").textContent))) enliven(name, spec);
