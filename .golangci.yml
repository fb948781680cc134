version: "2"
linters:
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    misspell:
      mode: restricted
    errcheck:
      # Writes to a terminal or a buffer, and closing what was only read, have no useful failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (io.Closer).Close, (*database/sql.Rows).Close]
    depguard:
      # Imports run one way: ui, store, analysis.
      rules:
        store:
          files: ["**/store/**"]
          deny:
            - {pkg: upwrite/ui, desc: store sits below ui}
            - {pkg: github.com/charmbracelet, desc: only ui draws}
        workspace:
          files: ["**/ui/{workspace,listing,transfer}/**"]
          deny:
            - {pkg: github.com/charmbracelet, desc: it serves both interfaces}
            - {pkg: upwrite/ui/kit, desc: it serves both interfaces}
        pure:
          files: ["**/analysis/**", "!$test", "!**/analysis/testtext/**"]
          deny:
            - {pkg: os, desc: analysis touches no files}
        offline:
          files: ["$all"]
          deny:
            - {pkg: net/http, desc: upwrite never uses the network}
        analysis:
          files: ["**/analysis/**"]
          deny:
            - {pkg: upwrite/ui, desc: analysis sits below ui}
            - {pkg: upwrite/store, desc: analysis sits below store}
            - {pkg: github.com/charmbracelet, desc: only ui draws}
formatters:
  enable: [gofmt]
