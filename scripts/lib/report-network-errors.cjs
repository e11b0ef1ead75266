// Preloaded into Electron's installer, which prints only "fetch failed" whatever the network said.
require('node:diagnostics_channel').subscribe('undici:request:error', ({ request, error }) => {
  console.error(`${request.origin}: ${error.message || error.code}`);
});
