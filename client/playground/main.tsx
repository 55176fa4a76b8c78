import { render } from 'preact';

const root = document.querySelector('#app')!;
try {
  // Loading the page's modules reads its config and catalog, which can fail.
  const { App } = await import('./app.tsx');
  render(<App />, root);
} catch (error) {
  render(
    <p class="waiting" role="alert">
      마당을 열지 못했습니다. {String(error)}
    </p>,
    root,
  );
}
