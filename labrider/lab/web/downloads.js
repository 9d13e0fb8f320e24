// Fetches the lab's large files, with progress, and with errors that say which one failed.

const TIMEOUT_SECONDS = 60;

export async function download({ name, address }, onBytes = () => {}) {
  const url = new URL(address, location);
  const isOurs = url.origin === location.origin;
  const controller = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    const timeout = new Error(`nothing came for ${TIMEOUT_SECONDS} s`);
    timer = setTimeout(() => controller.abort(timeout), TIMEOUT_SECONDS * 1000);
  };
  try {
    wait();
    // A teacher may rebuild the site, but a CDN's pinned files never change.
    const response = await fetch(url, {
      signal: controller.signal,
      cache: isOurs ? "no-cache" : "default",
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const [reader, pieces] = [response.body.getReader(), []];
    for (let piece; (piece = (await reader.read()).value); wait()) {
      pieces.push(piece);
      onBytes(piece.length);
    }
    return new Blob(pieces);
  } catch (error) {
    const why = error instanceof TypeError ? "there was no connection" : error.message;
    const advice = isOurs
      ? ""
      : " If this network blocks it, the site can be built with --offline.";
    throw new Error(`Could not download ${name} from ${url.host}: ${why}.${advice}`);
  } finally {
    clearTimeout(timer);
  }
}

// Each file by its name. `onProgress(bytes, total)` is called as they come.
export async function downloadAll(parts, onProgress = () => {}) {
  const total = parts.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  const onBytes = (bytes) => onProgress(Math.min((done += bytes), total), total);
  const blobs = await Promise.all(parts.map((part) => download(part, onBytes)));
  return Object.fromEntries(parts.map(({ name }, i) => [name, blobs[i]]));
}

// Runs downloaded scripts, in order.
export async function runScripts(files) {
  for (const [name, blob] of Object.entries(files)) {
    const script = document.createElement("script");
    script.src = URL.createObjectURL(new Blob([blob], { type: "text/javascript;charset=utf-8" }));
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error(`This browser refused to run ${name}.`));
      document.head.append(script);
    });
  }
}
