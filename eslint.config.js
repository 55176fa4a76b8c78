import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['.local/', 'target/', '**/dist/', 'client/lib/', '**/.wrangler/']),
  {
    files: ['**/*.{js,ts,tsx}'],
    extends: [js.configs.recommended, typescript.configs.recommended],
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
);
