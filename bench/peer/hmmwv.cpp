/* The workloads of tests/data/reference/speed in packaged Chrono::Vehicle 7.
 *
 *     peer INPUTS.csv GRID        GRID in metres, or 0 for hard ground and TMeasy tyres
 *
 * Prints the processor's seconds for one step, and the x and y at which the vehicle ends.
 */
#include <chrono_models/vehicle/hmmwv/HMMWV.h>
#include <chrono_vehicle/ChVehicleModelData.h>
#include <chrono_vehicle/terrain/FlatTerrain.h>
#include <chrono_vehicle/terrain/SCMDeformableTerrain.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>

using namespace chrono;
using namespace chrono::vehicle;

namespace
{

constexpr double step = 0.002;
constexpr int step_count = 5000;

struct Row {
    double time;
    ChDriver::Inputs inputs;
};

std::vector<Row> read_inputs(const char *path)
{
    std::ifstream file(path);
    std::vector<Row> rows;
    std::string line;
    for (Row row{}; std::getline(file, line);) {
        if (std::sscanf(line.c_str(), "%lf,%lf,%lf,%lf", &row.time, &row.inputs.m_steering,
                        &row.inputs.m_throttle, &row.inputs.m_braking) == 4) {
            rows.push_back(row);
        }
    }
    return rows;
}

ChDriver::Inputs inputs_at(const std::vector<Row> &rows, double time)
{
    const auto after = std::upper_bound(rows.begin() + 1, rows.end() - 1, time,
                                        [](double t, const Row &row) { return t < row.time; });
    const Row &before = after[-1];
    const double share = std::min((time - before.time) / (after->time - before.time), 1.0);
    ChDriver::Inputs inputs = before.inputs;
    inputs.m_steering += share * (after->inputs.m_steering - inputs.m_steering);
    inputs.m_throttle += share * (after->inputs.m_throttle - inputs.m_throttle);
    inputs.m_braking += share * (after->inputs.m_braking - inputs.m_braking);
    return inputs;
}

/* The soil "dune", with the bulldozing of the reference cases. */
std::unique_ptr<ChTerrain> make_sand(hmmwv::HMMWV &car, double grid)
{
    auto sand = std::make_unique<SCMDeformableTerrain>(car.GetSystem(), false);
    sand->SetSoilParameters(8e5, 500, 1.1, 500, 28, 0.025, 2e8, 3e4);
    sand->EnableBulldozing(true);
    sand->SetBulldozingParameters(30, 1, 3, 4);
    for (const auto &axle : car.GetVehicle().GetAxles()) {
        for (const auto &wheel : axle->GetWheels()) {
            sand->AddMovingPatch(wheel->GetSpindle(), {0, 0, 0}, {1.0, 0.3, 1.0});
        }
    }
    sand->Initialize(100, 100, grid);
    return sand;
}

} // namespace

int main(int argc, char **argv)
{
    const std::vector<Row> rows = read_inputs(argc == 3 ? argv[1] : "");
    if (rows.size() < 2) {
        std::fprintf(stderr, "usage: peer INPUTS.csv GRID\n");
        return 2;
    }
    const double grid = std::atof(argv[2]);
    SetChronoDataPath(DATA_FOLDER);
    SetDataPath(DATA_FOLDER "vehicle/");

    hmmwv::HMMWV_Full car;
    car.SetContactMethod(ChContactMethod::SMC);
    car.SetDriveType(DrivelineTypeWV::AWD);
    car.SetPowertrainType(PowertrainModelType::SHAFTS);
    car.SetTireType(grid > 0 ? TireModelType::RIGID : TireModelType::TMEASY);
    car.SetTireStepSize(step);
    car.SetInitPosition(ChCoordsys<>(ChVector<>(0, 0, 0.6), Q_from_AngZ(30 * CH_C_DEG_TO_RAD)));
    car.Initialize();
    car.GetSystem()->SetNumThreads(1, 1, 1);
    const std::unique_ptr<ChTerrain> terrain =
        grid > 0 ? make_sand(car, grid) : std::make_unique<FlatTerrain>(0.0, 0.8F);

    const std::clock_t start = std::clock();
    for (int i = 0; i < step_count; i++) {
        const double time = i * step;
        terrain->Synchronize(time);
        car.Synchronize(time, inputs_at(rows, time), *terrain);
        terrain->Advance(step);
        car.Advance(step);
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const ChVector<> end = car.GetVehicle().GetVehiclePos();
    std::printf("%.9g %.9g %.9g\n", seconds / step_count, end.x(), end.y());
    return 0;
}
