# What `./run test --full` adds, in .env/checks.
name: retick-checks
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - clang-tools=22
  - compiler-rt=22
  - shellcheck=0.11
  - python
  - ruff=0.16
  - mypy=2.3
  - biome=2.4
  - typescript=5.9
