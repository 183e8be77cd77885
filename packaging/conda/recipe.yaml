# A recipe for rattler-build, with dependencies from conda-forge. ./dev conda builds it.
context:
  version: "0.2.0"

package:
  name: assay
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    file: build.sh
    env:
      CCACHE_DIR: ${{ env.get("CCACHE_DIR", default=".ccache") }}
      CMAKE_BUILD_PARALLEL_LEVEL: ${{ env.get("CMAKE_BUILD_PARALLEL_LEVEL", default="") }}
      USER_BUILD_TYPE: ${{ env.get("CMAKE_BUILD_TYPE", default="Release") }}
      USER_CXXFLAGS: ${{ env.get("CXXFLAGS", default="") }}

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - ccache
    - cmake
    - ninja
    - pkg-config
  host:
    - cli11 <2.5  # The man page and the completions read its layout of --help.
    - cpp-expected
    - fmt
    - isa-l
    - libabseil
    - libarchive
    - libdeflate
    - libhwy
    - libonnx
    - libpng
    - libprotobuf
    - nlohmann_json
    - openssl
    - qt6-charts
    - qt6-main
    - simdjson
    - yaml-cpp
    - zlib
  run:
    - onnxruntime-cpp 1.24.* *cpu

tests:
  - script:
      - test "$(assay --version)" = "assay ${{ version }}"
      - assay-cli example example
      - assay-cli fix example/submission --output fixed
      - assay-cli check fixed
      - assay-cli compare -r example/reference.npz -f example/candidate.npz
      - assay-cli dump example/int8.onnx --input example/reference.npz --output int8.npz

about:
  summary: Inspector for MLPerf Inference submissions and feature-map dumps
  license: GPL-3.0-only
  license_file: LICENSE
