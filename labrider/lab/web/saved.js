// What the browser remembers. Each site on a host has its own, by the folder that it is in.

const PREFIX = `labrider:${new URL(".", location).pathname}:`;

export function recall(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null; // storage is switched off
  }
}

// False if storage is switched off or full.
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

// Without this, typing in an old tab would overwrite the work of a newer one.
export function whenChangedElsewhere(key, onChange) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key && event.newValue !== null) onChange(event.newValue);
  });
}
