import type { NextConfig } from 'next';

const config: NextConfig = {
  // The repository around it has a lock file too.
  turbopack: { root: __dirname },
  // With NODE_ENV=development, `next build` keeps StrictMode's double mounts and React's warnings. The tests use that.
  experimental: process.env.NODE_ENV === 'development' ? { allowDevelopmentBuild: true } : {},
};

export default config;
