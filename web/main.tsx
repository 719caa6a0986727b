import './without-eval.js';
import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/charts.css';
import './styles/pages.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { DASHBOARD_PATH } from '../domain/contract/dashboard.js';
import { cache } from './server/queries.js';
import { App } from './shell/app.js';
import { applyTheme } from './shell/theme.js';

applyTheme();
createRoot(document.getElementById('app') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <Router base={DASHBOARD_PATH}>
        <App />
      </Router>
    </QueryClientProvider>
  </StrictMode>,
);
