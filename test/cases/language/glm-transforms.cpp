// GLM's vectors, matrices and quaternions give the host's results.
// packages: glm
#include <cstdio>
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

int main() {
  std::vector<glm::vec3> points(4000);
#pragma tornado parallel
  for (int i = 0; i < 4000; i++) {
    glm::vec3 axis = glm::normalize(glm::vec3(1, i % 5, 2));
    glm::mat4 move = glm::rotate(glm::translate(glm::mat4(1), axis), 0.001F * i, axis);
    glm::vec3 moved(glm::inverse(move) * glm::vec4(1, 2, 3, 1));
    points[i] = glm::cross(glm::angleAxis(0.5F, axis) * moved, axis);
  }
  for (int i : {1, 1777, 3999})
    std::printf("%.3f %.3f %.3f\n", points[i].x, points[i].y, points[i].z);
}
