// A lit scene that can be turned, zoomed and picked from: three.js with its WebGL renderer and its controls.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100);
camera.position.set(0, 2, 6);
const light = Object.assign(new THREE.DirectionalLight(0xffffff, 2), { castShadow: true });
light.position.set(2, 5, 3);
const scene = new THREE.Scene().add(light, new THREE.AmbientLight(0x404040), new THREE.GridHelper(8, 8));

const star = new THREE.Shape().moveTo(0, 1).lineTo(1, 0).quadraticCurveTo(0, -1, -1, 0);
[new THREE.ExtrudeGeometry(star), new THREE.SphereGeometry(1), new THREE.TorusKnotGeometry(0.6, 0.2)].forEach((geometry, index) => {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: new THREE.Color().setHSL(index / 3, 0.7, 0.5) }));
  scene.add(Object.assign(mesh, { name: geometry.type, castShadow: true, receiveShadow: true }).translateX(2.5 * (index - 1)));
});

const draw = () => renderer.render(scene, camera);
const controls = new OrbitControls(camera, renderer.domElement);
controls.listenToKeyEvents(window);
controls.addEventListener("change", draw);

function resize() {
  renderer.setSize(innerWidth / 2, innerHeight / 2);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  draw();
}
addEventListener("resize", resize);
resize();

renderer.domElement.addEventListener("dblclick", ({ offsetX, offsetY, target }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((offsetX / target.width) * 2 - 1, 1 - (offsetY / target.height) * 2), camera);
  const { object } = raycaster.intersectObjects(scene.children.filter((child) => child.isMesh))[0];
  const copy = new THREE.ObjectLoader().parse(object.toJSON());
  copy.material.wireframe = true;
  scene.remove(object).add(copy);
  document.title = copy.name;
  draw();
});
