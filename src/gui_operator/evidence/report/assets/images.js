// A single file holds each image once, however many steps show it. Point every use at that one copy.
const embedded = JSON.parse(document.getElementById("embedded").textContent);
const addresses = new Map(Object.entries(embedded).map(([name, image]) => [name, addressOf(image)]));

function addressOf({ type, base64 }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return URL.createObjectURL(new Blob([bytes], { type }));
}

for (const image of document.querySelectorAll("[data-src]")) image.src = addresses.get(image.dataset.src);
for (const link of document.querySelectorAll("[data-href]")) link.href = addresses.get(link.dataset.href);
