settings: &base
  load: {type: poisson, rate: 1.5}
copy:
  <<: *base
datasets:
  - name: "a"
    note: |
      two
      lines
