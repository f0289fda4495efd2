// Calls to the server. The token comes once in the address, and is then kept for this origin.

export function takeToken() {
  const given = location.hash.match(/^#token=([\w-]+)$/);
  if (given) {
    localStorage.setItem("token", given[1]);
    history.replaceState(null, "", "/");
  }
}

export const api = async (path, body) => (await request(path, body)).json();

export async function request(path, body) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${localStorage.getItem("token")}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("beekeep cannot be reached. This page will keep trying.");
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({ error: `HTTP ${response.status}` }))).error);
}
