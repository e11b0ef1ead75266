import { mount } from 'svelte';
import { call, subscribe } from './api';
import App from './App.svelte';
import { agents, messages } from './state/lists.svelte';
import { app } from './state/app.svelte';
import { nav } from './state/nav.svelte';
import { toast } from './state/toast.svelte';
import './theme/tokens.css';
import './theme/base.css';

subscribe('state', (state) => (app.state = state));
subscribe('agents', (patch) => agents.apply(patch));
subscribe('messages', (patch) => messages.apply(patch));
subscribe('navigate', (destination) => nav.goTo(destination));
subscribe('failure', (reason) => toast.fail(app.explain(reason)));

const start = await call('shell.start', {});
if (!start.ok) throw new Error(start.message);
app.state = start.value.state;
agents.apply({ changed: start.value.agents, removed: [] });
messages.apply({ changed: start.value.messages, removed: [] });
if (start.value.destination) nav.goTo(start.value.destination);
mount(App, { target: document.body });
