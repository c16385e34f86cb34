// Keeps one ledger in local storage. A ledger that another visit wrote goes to the server first,
// which adds its tries to its own, so that nothing is written over unread.
export default function ({ data, setTriggerValue }) {
  const stored = localStorage.getItem(data.name);
  const unread = stored !== null && stored !== data.read && !stored.includes(data.visit);
  document.body.classList.toggle("reading-ledger", unread);
  if (unread) {
    setTriggerValue("found", { name: data.name, text: stored });
  } else if (data.text !== null) {
    localStorage.setItem(data.name, JSON.stringify({ ...JSON.parse(data.text), visit: data.visit }));
  }
}
