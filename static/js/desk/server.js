const PATIENCE = 30_000;
const MESSAGES = { 0: "The server cannot be reached.", 401: "You are signed out. Sign in again." };

export class ServerError extends Error {
  constructor(status, { code, message } = {}) {
    super(message ?? MESSAGES[status] ?? "The server could not answer.");
    Object.assign(this, { status, code });
  }
}

async function request(url, { headers, ...options } = {}) {
  headers = { Accept: "application/json", ...headers };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE), ...options }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new ServerError(response?.status ?? 0, answer?.error);
}

export function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value));
}

export const get = (url, query = {}) => request(`${url}?${queryString(query)}`);

export async function post(url, data) {
  const send = () => {
    // Read each time, since signing in again changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    return request(url, { method: "POST", headers, body: JSON.stringify(data) });
  };
  try {
    return await send();
  } catch (error) {
    if (error.code !== "expired_form") throw error;
    await get("/desk/topics/"); // sets the cookie again
    return send();
  }
}
