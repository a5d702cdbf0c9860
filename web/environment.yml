# What `./run web` installs in .env/web.
name: retick-web
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - esbuild=0.28
