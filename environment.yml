# What ./run installs in .env/build.
name: retick
channels:
  - conda-forge
dependencies:
  # Building
  - gxx=15
  - cmake>=3.25
  - ninja
  - ccache
  # The engine and its tool
  - sdl3=3.4
  - libhwy=1.4
  - libboost-headers=1.91
  - cli11
  - nlohmann_json
  - xxhash
  - zlib
  - giflib
  - libsndfile
  # Importers
  - libpng
  - libjpeg-turbo
  - freetype
  - harfbuzz
  - pugixml
  - zstd
  - assimp
  # The inspector
  - imgui=1.92
  # Tests
  - gtest
  - rapidcheck
  # The peers in benchmarks
  - entt=3.16
  - pixman=0.46
