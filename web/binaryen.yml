# In .env/binaryen. The binaryen that Emscripten's package brings is too old for its optimised links.
name: retick-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
