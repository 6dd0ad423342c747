import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  typescript.configs.strictTypeChecked,
  {
    languageOptions: {
      parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["**/*.js"], // their types are in comments, which tsc checks
    rules: { "@typescript-eslint/explicit-function-return-type": "off" },
  },
);
