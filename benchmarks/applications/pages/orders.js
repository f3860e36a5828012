// What the two order pages share. The server's orders-settings.js gives SETTINGS: the words, the theme and the fields.
const {labels: LABELS, cities: CITIES, payments: PAYMENTS, more: MORE_FIELDS} = SETTINGS;
const SERVICES = ["invoice", "gift"], TABLE = ["number", "customer", "phone", "city", "date", "quantity", "payment", "note"];
const PAGE_SIZE = 10, DIALOG_WIDTH = MORE_FIELDS.length ? 1000 : 560;
const toEnter = name => SETTINGS.enter + LABELS[name].toLowerCase(), toSelect = name => SETTINGS.select + LABELS[name].toLowerCase();

document.title = SETTINGS.title;
document.documentElement.lang = SETTINGS.language === "zh" ? "zh-CN" : "en";
document.documentElement.classList.toggle("dark", SETTINGS.dark);
document.documentElement.classList.toggle("long", MORE_FIELDS.length > 0);

const asked = fields => SETTINGS.only ? Object.fromEntries(SETTINGS.only.map(name => [name, fields[name]])) : fields;

const RULES = asked({
  customer: [{required: true, message: toEnter("customer")}],
  phone: [{required: true, message: toEnter("phone")}, {pattern: new RegExp(SETTINGS.phone), message: SETTINGS.bad_phone}],
  city: [{required: true, message: toSelect("city")}],
  date: [{required: true, message: toSelect("date")}],
});

const emptyOrder = () => ({
  ...Object.fromEntries(["customer", "phone", "note", ...MORE_FIELDS].map(name => [name, ""])),
  city: undefined, date: undefined, quantity: 1, urgent: false, services: [], payment: PAYMENTS[0],
});

async function listOrders() {
  const entries = await (await fetch("/api/orders")).json();
  return entries.map(({number, order}) => ({number, ...order})).reverse();
}

async function createOrder({services, quantity, ...rest}) {
  const order = {...rest, quantity: String(quantity), ...Object.fromEntries(SERVICES.map(name => [name, services.includes(name)]))};
  return (await fetch("/api/orders", {method: "POST", body: JSON.stringify(asked(order))})).json();
}

// For the benchmark, which plays the person: the middle of the element that `find` gives, unless it is still moving.
async function middleAtRest(find) {
  const middle = () => find() && middleOfBox(find().getBoundingClientRect()), first = middle();
  await new Promise(done => setTimeout(done, 150));
  await painted();
  const moving = document.getAnimations().some(({playState, effect}) => playState === "running" && effect.target.contains(find() ?? null));
  return !moving && String(first) === String(middle()) && first;
}
const bySelector = selector => () => [...document.querySelectorAll(selector)].find(element => element.checkVisibility());
const byText = text => () => rangeOf(text)?.startContainer;
