"""Runs workers in Pyodide: `shared/` serves the site and Node.js, and `node/` Node.js alone."""
