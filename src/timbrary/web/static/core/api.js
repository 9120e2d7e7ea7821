import { emit } from "./events.js";

export const token = new URLSearchParams(location.search).get("token");
export const connection = { problem: null };

const STOPPED =
  "Timbrary has stopped. Run “timbrary serve” again, and use the page that it opens. " +
  "Your labels are saved.";
const RESTARTED = "Timbrary has been started again. Use the new page that it opened.";

/** Something that could not be done, in words for the user. */
export class Refusal extends Error {}

export async function request(path, options = {}) {
  const headers = { Authorization: `Bearer ${token}`, ...options.headers };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
  });
  const problem = response ? (response.status === 403 ? RESTARTED : null) : STOPPED;
  if (problem !== connection.problem) {
    connection.problem = problem;
    emit("connection");
  }
  if (problem) throw new Refusal(problem);
  if (response.status >= 500) throw new Refusal("Something went wrong; the terminal says what.");
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

export const get = async (path, parameters = {}) =>
  (await request(`${path}?${new URLSearchParams(parameters)}`)).json();

export async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export function fromBase64(text, Type = Uint8Array) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Type(bytes.buffer);
}
