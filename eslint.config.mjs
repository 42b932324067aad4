import js from "@eslint/js";

// TypeScript checks for undefined names.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
