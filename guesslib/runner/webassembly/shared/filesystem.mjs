// A worker's file system, all in memory: a read-only root, and a small /tmp that is new each time.

const [EACCES, EFBIG, ENAMETOOLONG, ENOSPC, ESPIPE] = [2, 22, 37, 51, 70];
const MAX_NAME_LENGTH = 255;
export const CHANNEL = "/channel";

/**
 * Make all existing files read-only, and return a function that resets the file system.
 * Reading and writing CHANNEL call `channel.read(target)` and `channel.write(bytes)`.
 */
export function confineFileSystem(FS, channel, limits) {
  const failWith = (errno) => () => {
    throw new FS.ErrnoError(errno);
  };
  const deny = failWith(EACCES);

  function keepOnly(path, names) {
    const { contents } = FS.lookupPath(path).node;
    for (const name of Object.keys(contents).filter((name) => !names.includes(name))) {
      FS.hashRemoveNode(contents[name]);
      delete contents[name];
    }
  }

  function freeze(node) {
    const changes = { setattr: deny, mknod: deny, rename: deny, unlink: deny, rmdir: deny };
    if (!FS.isChrdev(node.mode)) node.stream_ops = { ...node.stream_ops, write: deny, msync: deny };
    node.node_ops = { ...node.node_ops, ...changes };
    if (FS.isFile(node.mode)) node.mode &= ~0o222;
    if (FS.isDir(node.mode)) Object.values(node.contents).forEach(freeze);
  }

  keepOnly("/", ["dev", "lib", "tmp"]);
  keepOnly("/dev", ["null", "random", "urandom"]); // a terminal has a buffer, which would be state
  freeze(FS.root);
  FS.filesystems.MEMFS.createNode(FS.root, CHANNEL.slice(1), 0o100666, 0);
  Object.assign(FS.lookupPath(CHANNEL).node, {
    node_ops: { getattr: FS.root.node_ops.getattr, setattr: deny },
    stream_ops: {
      llseek: failWith(ESPIPE),
      read: (stream, heap, start, length) => channel.read(heap.subarray(start, start + length)),
      write: (stream, heap, start, length) =>
        channel.write(heap.subarray(start, start + length)) ? length : failWith(EFBIG)(),
    },
  });
  FS.MAX_OPEN_FDS = limits.descriptors - 1;

  const { nextInode } = FS;
  mountBounded(FS, "/tmp", limits);
  return () => {
    FS.streams = [];
    for (let count = 0; count < 3; count++) FS.open("/dev/null", "r+");
    FS.chdir("/");
    FS.unmount("/tmp");
    FS.nextInode = nextInode;
    mountBounded(FS, "/tmp", limits);
  };
}

/** Mount an empty file system that holds at most `limits.bytes` in `limits.inodes`. */
function mountBounded(FS, path, limits) {
  const { MEMFS } = FS.filesystems;
  const root = FS.mount(MEMFS, {}, path);

  /** Every node that takes up space, including those that are unlinked but still open. */
  function listNodes() {
    const open = FS.streams.filter((stream) => stream?.node.mount === root.mount);
    const nodes = new Set([root, ...open.map((stream) => stream.node)]);
    for (const node of nodes) {
      if (FS.isDir(node.mode)) Object.values(node.contents).forEach((child) => nodes.add(child));
    }
    return [...nodes];
  }

  function checkSize(node, size) {
    if (size <= node.usedBytes) return;
    if (size > limits.fileBytes) throw new FS.ErrnoError(EFBIG);
    const used = listNodes().reduce((total, { usedBytes = 0 }) => total + usedBytes, 0);
    if (used + size - node.usedBytes > limits.bytes) throw new FS.ErrnoError(ENOSPC);
  }

  function checkName(name) {
    if (name.length > MAX_NAME_LENGTH) throw new FS.ErrnoError(ENAMETOOLONG);
  }

  const nodeOperations = {
    mknod(parent, name, mode, device) {
      checkName(name);
      if (listNodes().length >= limits.inodes) throw new FS.ErrnoError(ENOSPC);
      return bound(MEMFS.node_ops.mknod(parent, name, mode, device));
    },
    rename(node, directory, name) {
      checkName(name);
      MEMFS.node_ops.rename(node, directory, name);
    },
    setattr(node, attributes) {
      checkSize(node, attributes.size ?? 0);
      MEMFS.node_ops.setattr(node, attributes);
    },
  };
  const fileOperations = {
    write(stream, heap, start, length, position) {
      checkSize(stream.node, position + length);
      return MEMFS.stream_ops.write(stream, heap, start, length, position);
    },
    msync(stream, bytes, position, length) {
      fileOperations.write(stream, bytes, 0, length, position);
      return 0;
    },
  };

  function bound(node) {
    if (FS.isDir(node.mode)) {
      node.contents = Object.create(null); // a file may be called __proto__
      node.node_ops = { ...node.node_ops, ...nodeOperations };
    } else {
      node.node_ops = { ...node.node_ops, setattr: nodeOperations.setattr };
      node.stream_ops = { ...node.stream_ops, ...fileOperations };
    }
    return node;
  }

  bound(root);
}
