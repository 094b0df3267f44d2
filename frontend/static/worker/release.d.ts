// What the server writes ahead of the service worker.

declare const RELEASE: {
  name: string;
  files: string[];
  pages: Record<string, string>;
  headers: Record<string, string>;
};
