version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      mode: restricted
    staticcheck:
      checks: [all]
      # Kernels read like formulas only with the vocabulary unqualified.
      dot-import-whitelist: [github.com/isomath/isomath/internal/kernel]
    revive:
      rules:
        - {name: exported}
        - {name: package-comments}
        - {name: unused-parameter}
        - {name: error-strings}
        - {name: context-as-argument}
formatters:
  enable: [gofmt]
