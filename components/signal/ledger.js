// Keeps one ledger in local storage. A ledger that another visit wrote goes to the server first,
// which adds its tries to its own, so that nothing is written over unread.
export default function ({ data, setTriggerValue }) {
  const stored = localStorage.getItem(data.name);
  if (stored !== null && stored !== data.read && !stored.includes(data.visit)) {
    setTriggerValue("found", { name: data.name, text: stored });
  } else if (data.text !== null) {
    localStorage.setItem(data.name, JSON.stringify({ ...JSON.parse(data.text), visit: data.visit }));
  }
}
