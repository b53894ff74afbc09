import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check knows the globals, also those that the page's scripts share.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A draft stays text.",
        })),
        ...["click", "submit", "requestSubmit", "sendMessage"].map((property) => ({
          property,
          message: "Only the user sends.",
        })),
        ...["onMessageExternal", "onConnectExternal"].map((property) => ({
          property,
          message: "The extension takes no orders.",
        })),
      ],
    },
  },
  {
    files: ["aum_extension/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
