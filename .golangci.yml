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
      # Imports run one way: ui, store, analysis; and inside analysis, down this list.
      rules:
        store:
          files: ["**/store/**"]
          deny:
            - {pkg: upwrite/ui, desc: store sits below ui}
            - {pkg: github.com/charmbracelet, desc: only ui draws}
        workspace:
          files: ["**/ui/workspace/**"]
          deny:
            - {pkg: github.com/charmbracelet, desc: the workspace serves both interfaces}
            - {pkg: upwrite/ui/kit, desc: the workspace serves both interfaces}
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
        before-corpus:
          files: ["**/analysis/{work}/**"]
          deny: [{pkg: upwrite/analysis/corpus, desc: it comes later in analysis}]
        before-word:
          files: ["**/analysis/{work,corpus}/**"]
          deny: [{pkg: upwrite/analysis/word, desc: it comes later in analysis}]
        before-ppm:
          files: ["**/analysis/{work,corpus,word}/**"]
          deny: [{pkg: upwrite/analysis/ppm, desc: it comes later in analysis}]
        before-chunk:
          files: ["**/analysis/{work,corpus,word,ppm}/**"]
          deny: [{pkg: upwrite/analysis/chunk, desc: it comes later in analysis}]
        before-lexicon:
          files: ["**/analysis/{work,corpus,word,ppm,chunk}/**"]
          deny: [{pkg: upwrite/analysis/lexicon, desc: it comes later in analysis}]
        before-vector:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon}/**"]
          deny: [{pkg: upwrite/analysis/vector, desc: it comes later in analysis}]
        before-phrase:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector}/**"]
          deny: [{pkg: upwrite/analysis/phrase, desc: it comes later in analysis}]
        before-template:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase}/**"]
          deny: [{pkg: upwrite/analysis/template, desc: it comes later in analysis}]
        before-cluster:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase,template}/**"]
          deny: [{pkg: upwrite/analysis/cluster, desc: it comes later in analysis}]
        before-concept:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase,template,cluster}/**"]
          deny: [{pkg: upwrite/analysis/concept, desc: it comes later in analysis}]
        before-suggest:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase,template,cluster,concept}/**"]
          deny: [{pkg: upwrite/analysis/suggest, desc: it comes later in analysis}]
        before-structure:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase,template,cluster,concept,suggest}/**"]
          deny: [{pkg: upwrite/analysis/structure, desc: it comes later in analysis}]
        before-knowledge:
          files: ["**/analysis/{work,corpus,word,ppm,chunk,lexicon,vector,phrase,template,cluster,concept,suggest,structure}/**"]
          deny: [{pkg: upwrite/analysis/knowledge, desc: it comes later in analysis}]
formatters:
  enable: [gofmt]
