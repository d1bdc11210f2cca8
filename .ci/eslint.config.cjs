const js = require("@eslint/js");

// A page's scripts share one scope, so the type checker judges which names are defined.
module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["**/worker/*.js"], languageOptions: { sourceType: "module" } },
];
